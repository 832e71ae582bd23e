//! A byte format for what the harness says to a supervisor, to the inliner or to its next run.
//! Unlike JSON it takes any path, and it needs no derive macro, which the first run would compile.

use std::ffi::OsString;
use std::io::{self, Read};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub trait Encode: Sized {
    fn put(&self, bytes: &mut Vec<u8>);
    fn take(from: &mut dyn Read) -> io::Result<Self>;

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.put(&mut bytes);
        bytes
    }

    /// None if the file is missing or damaged.
    fn from_file(file: &Path) -> Option<Self> {
        Self::take(&mut &std::fs::read(file).ok()?[..]).ok()
    }
}

/// Implements [`Encode`] for a struct, or for an enum whose variants have no fields.
#[macro_export]
macro_rules! encode {
    (struct $name:ident { $($field:ident),* $(,)? }) => {
        impl $crate::Encode for $name {
            fn put(&self, bytes: &mut Vec<u8>) {
                $($crate::Encode::put(&self.$field, bytes);)*
            }

            fn take(from: &mut dyn std::io::Read) -> std::io::Result<Self> {
                Ok(Self { $($field: $crate::Encode::take(from)?),* })
            }
        }
    };
    ($name:ident: $($variant:ident),*) => {
        impl $crate::Encode for $name {
            fn put(&self, bytes: &mut Vec<u8>) {
                $crate::Encode::put(&(*self as u64), bytes);
            }

            fn take(from: &mut dyn std::io::Read) -> std::io::Result<Self> {
                let number: u64 = $crate::Encode::take(from)?;
                let variant = [$(Self::$variant),*].into_iter().find(|&variant| variant as u64 == number);
                variant.ok_or(std::io::ErrorKind::InvalidData.into())
            }
        }
    };
}

/// Implements [`Encode`] for a type by way of another.
macro_rules! encode_as {
    ($name:ty, $carrier:ty, $into:expr, $from:expr) => {
        impl Encode for $name {
            fn put(&self, bytes: &mut Vec<u8>) {
                <$carrier>::put(&$into(self), bytes);
            }

            fn take(from: &mut dyn Read) -> io::Result<Self> {
                <$carrier>::take(from).map($from)
            }
        }
    };
}
encode_as!(bool, u64, |flag: &bool| u64::from(*flag), |number| number != 0);
encode_as!(i32, u64, |number: &i32| *number as u64, |number| number as i32);
encode_as!(usize, u64, |number: &usize| *number as u64, |number| number as usize);
encode_as!(Duration, u64, |time: &Duration| time.as_micros() as u64, Duration::from_micros);
encode_as!(PathBuf, OsString, OsString::from, PathBuf::from);
encode_as!(String, OsString, OsString::from, |text| text.to_string_lossy().into_owned());

impl Encode for u64 {
    fn put(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&self.to_le_bytes());
    }

    fn take(from: &mut dyn Read) -> io::Result<Self> {
        let mut bytes = [0; 8];
        from.read_exact(&mut bytes).map(|()| Self::from_le_bytes(bytes))
    }
}

impl Encode for OsString {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.len().put(bytes);
        bytes.extend_from_slice(self.as_bytes());
    }

    fn take(from: &mut dyn Read) -> io::Result<Self> {
        let len = u64::take(from)?;
        let mut bytes = Vec::new();
        if from.take(len).read_to_end(&mut bytes)? as u64 != len {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(Self::from_vec(bytes))
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.len().put(bytes);
        for item in self {
            item.put(bytes);
        }
    }

    fn take(from: &mut dyn Read) -> io::Result<Self> {
        (0..u64::take(from)?).map(|_| T::take(from)).collect()
    }
}

impl<T: Encode> Encode for Option<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.is_some().put(bytes);
        if let Some(item) = self {
            item.put(bytes);
        }
    }

    fn take(from: &mut dyn Read) -> io::Result<Self> {
        bool::take(from)?.then(|| T::take(from)).transpose()
    }
}

impl<A: Encode, B: Encode> Encode for (A, B) {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.0.put(bytes);
        self.1.put(bytes);
    }

    fn take(from: &mut dyn Read) -> io::Result<Self> {
        Ok((A::take(from)?, B::take(from)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Nested = Vec<(Option<PathBuf>, i32)>;

    #[test]
    fn a_value_comes_back_whole_and_a_cut_one_is_an_error() {
        let path = PathBuf::from(OsString::from_vec(b"a\xFF\0b".to_vec()));
        let value: Nested = vec![(Some(path), -7), (None, i32::MAX)];
        let bytes = value.to_bytes();
        assert_eq!(Nested::take(&mut &bytes[..]).unwrap(), value);
        for len in 0..bytes.len() {
            assert!(Nested::take(&mut &bytes[..len]).is_err(), "{len}");
        }
    }
}
