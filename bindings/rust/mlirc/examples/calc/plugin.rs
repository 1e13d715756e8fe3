//! The dialect and its lowering, as a plugin for `mlirc-opt`.

mod dialect;

mlirc::plugin!("calc", |host: &mlirc::PluginHost| {
    host.add_dialect(dialect::definition())?;
    host.add_pass(dialect::lowering()?)
});
