// Stand-ins for proconio's two attribute macros, which need a compiler plug-in that a single file
// cannot carry. This file is data: mod.rs adds it to proconio's root, and `rewrite` turns each
// attribute into a call. `$d` is a dollar sign, which a macro inside a macro cannot spell itself.

#[macro_export]
macro_rules! fastout {
    (@($d:tt) [$($condition:tt)*] $($body:tt)*) => {{
        #[cfg(all($($condition)*))]
        #[allow(unused)]
        let mut out = ::std::io::BufWriter::new(::std::io::stdout().lock());
        #[cfg(all($($condition)*))]
        #[allow(unused)]
        macro_rules! print {
            ($d($d text:tt)*) => {{ use ::std::io::Write as _; ::std::write!(out, $d($d text)*).unwrap(); }};
        }
        #[cfg(all($($condition)*))]
        #[allow(unused)]
        macro_rules! println {
            ($d($d text:tt)*) => {{ use ::std::io::Write as _; ::std::writeln!(out, $d($d text)*).unwrap(); }};
        }
        #[allow(unreachable_code)]
        return { $($body)* };
    }};
    (@if $($rest:tt)*) => { $crate::fastout! { @($) $($rest)* } };
    ($($body:tt)*) => { $crate::fastout! { @($) [] $($body)* } };
}

#[macro_export]
macro_rules! derive_readable {
    ($(#[$meta:meta])* $vis:vis struct $name:ident {
        $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $kind:ty),* $(,)?
    }) => {
        $(#[$meta])* $vis struct $name {
            $($(#[$field_meta])* $field_vis $field: <$kind as $crate::source::Readable>::Output),*
        }
        $crate::derive_readable! { @$name source $name { $($field: <$kind as $crate::source::Readable>::read(source)),* } }
    };
    ($(#[$meta:meta])* $vis:vis struct $name:ident($($(#[$field_meta:meta])* $field_vis:vis $kind:ty),* $(,)?);) => {
        $(#[$meta])* $vis struct $name($($(#[$field_meta])* $field_vis <$kind as $crate::source::Readable>::Output),*);
        $crate::derive_readable! { @$name source $name($(<$kind as $crate::source::Readable>::read(source)),*) }
    };
    ($(#[$meta:meta])* $vis:vis struct $name:ident;) => {
        $(#[$meta])* $vis struct $name;
        $crate::derive_readable! { @$name _source $name }
    };
    (@$name:ident $source:ident $value:expr) => {
        impl $crate::source::Readable for $name {
            type Output = Self;
            fn read<__R: ::std::io::BufRead, __S: $crate::source::Source<__R>>($source: &mut __S) -> Self {
                $value
            }
        }
    };
}
