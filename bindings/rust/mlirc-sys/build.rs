//! Links the library that pkg-config finds or, if there is none, builds the one in `vendor` into the crate.

fn main() {
    println!("cargo:rerun-if-changed=vendor");
    if pkg_config::Config::new().atleast_version(env!("CARGO_PKG_VERSION")).probe("mlirc").is_ok() {
        return;
    }
    let mut build = cmake::Config::new("vendor");
    let lib = build.define("MLIRC_TOOLS", "OFF").build_target("mlirc-static").build().join("build/lib");
    println!("cargo:rustc-link-search=native={}", lib.display());
    println!("cargo:rustc-link-lib=static=mlirc");

    let description = std::fs::read_to_string(lib.join("pkgconfig/mlirc.pc")).expect("CMake writes mlirc.pc");
    let private = description.lines().find_map(|line| line.strip_prefix("Libs.private:")).unwrap_or_default();
    for library in private.split_whitespace().filter_map(|flag| flag.strip_prefix("-l")) {
        println!("cargo:rustc-link-lib={library}");
    }
}
