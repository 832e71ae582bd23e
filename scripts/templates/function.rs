#![allow(dead_code)]
include!("../../scripts/templates/site.rs");

// Paste the site's starter code here.
