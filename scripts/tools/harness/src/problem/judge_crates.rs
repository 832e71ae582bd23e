//! The crates that judges offer. docs/judges.md gives the basis.

/// One to a line: the package, its version if that is known, and its features.
pub type Table = &'static str;

pub const DMOJ: Table = "dmoj 0.1\nlibc 0.2\nrand 0.8\nrand_xoshiro 0.6";

pub const CSES: Table = "rand 0.8.4";

pub const LEETCODE: Table = "itertools 0.14\nrand 0.8\nregex 1";

pub const YUKICODER: Table = "ac-library-rs\nitertools\nnum\nproconio";

pub const ATCODER: Table = "\
ac-library-rs 0.2.0
alga 0.9.3
amplify 4.9.0 c_raw,rand,stringly_conversions
amplify_derive 4.0.1
amplify_num 0.5.3 std
argio 0.2.0
ascii 1.1.0
az 1.2.1
bitset-fixed 0.1.0
bitvec 1.0.1
bstr 1.12.0
btreemultimap 0.1.1
counter 0.7.0
easy-ext 1.0.2
either 1.15.0
fixedbitset 0.5.7
getrandom 0.3.3
glidesort 0.1.2
hashbag 0.1.12
im-rc 15.1.0
indexing 0.4.1 experimental_pointer_ranges
indexmap 2.11.0
itertools 0.14.0
itertools-num 0.1.3
lazy_static 1.5.0
libm 0.2.15
maplit 1.0.2
memoise 0.3.2
multimap 0.10.1
multiversion 0.8.0
nalgebra 0.34.0
ndarray 0.16.1
num 0.4.3
num-bigint 0.4.6
num-complex 0.4.6
num-derive 0.4.2
num-integer 0.1.46
num-iter 0.1.45
num-rational 0.4.2
num-traits 0.2.19
omniswap 0.1.0
once_cell 1.21.3
ordered-float 5.0.0
pathfinding 4.14.0
permutohedron 0.2.4
petgraph 0.8.2
primal 0.3.3
proconio 0.5.0 derive
rand 0.9.2
rand_chacha 0.9.0
rand_core 0.9.3
rand_distr 0.5.1
rand_hc 0.4.0
rand_pcg 0.9.0
rand_xorshift 0.4.0
rand_xoshiro 0.7.0
recur-fn 2.2.0
regex 1.11.2
rpds 1.1.1
rustc-hash 2.1.1
smallvec 1.15.1 const_generics,const_new,write,union,serde,arbitrary
static_assertions 1.1.0
statrs 0.18.0
superslice 1.0.0
tap 1.0.1
text_io 0.1.13
thiserror 2.0.16
varisat 0.2.2";

#[derive(Clone, Copy)]
pub struct JudgeCrate {
    pub package: &'static str,
    version: Option<&'static str>,
    features: Option<&'static str>,
}

pub fn rows(table: Table) -> impl Iterator<Item = JudgeCrate> {
    table.lines().filter_map(|line| {
        let mut words = line.split(' ');
        Some(JudgeCrate { package: words.next()?, version: words.next(), features: words.next() })
    })
}

pub fn name_in_code(package: &str) -> String {
    if package == "ac-library-rs" { "ac_library".into() } else { package.replace('-', "_") }
}

impl JudgeCrate {
    /// What code calls it.
    pub fn name(self) -> String {
        name_in_code(self.package)
    }

    /// The judge's version, if Cargo would not take it for this one.
    pub fn incompatible_version(self, ours: &str) -> Option<&'static str> {
        // Versions are compatible up to their first number that is not 0.
        let significant = 1 + ours.split('.').take_while(|&number| number == "0").count();
        self.version.filter(|theirs| {
            theirs.split('.').take(significant).ne(ours.split('.').take(significant))
        })
    }

    /// Whether the judge lacks a feature that is not a default one. If its version is unknown, so
    /// are its features.
    pub fn lacks_feature(self, feature: &str) -> bool {
        self.version.is_some()
            && !self.features.unwrap_or_default().split(',').any(|offered| offered == feature)
    }

    /// What `cargo add` takes for it. Where the judge's version is unknown, it is AtCoder's.
    pub fn cargo_arguments(self) -> String {
        let atcoders = || rows(ATCODER).find(|row| row.package == self.package);
        let Self { package, version, features } =
            self.version.map_or_else(atcoders, |_| None).unwrap_or(self);
        let version = version.unwrap_or_default();
        let exactly = if version.split('.').count() == 3 { "=" } else { "" };
        let mut arguments = format!("{package}@{exactly}{version}");
        if let Some(features) = features {
            arguments += &format!(
                " --features {package}/{}",
                features.replace(',', &format!(",{package}/"))
            );
        }
        arguments
    }
}
