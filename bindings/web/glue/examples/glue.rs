//! `ways-glue ENGINE.wasm FOLDER` does the job of the `wasm-bindgen` command. Built here, it always
//! has the version that the engine needs, and compiles in a fraction of the time.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [engine, folder] = &arguments[..] else {
        return Err("usage: ways-glue ENGINE.wasm FOLDER".into());
    };
    Bindgen::new()
        .input_path(engine)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
