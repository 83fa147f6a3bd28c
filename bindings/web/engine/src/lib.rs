//! The engine as WebAssembly: a host that a browser can supply, and one function for requests.

use std::cell::RefCell;
use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;
use ways::Host;
use ways::embed::{self, Desk};

/// Half of the stack that `.cargo/config.toml` asks the linker for.
const STACK_BYTES: usize = 8 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    #[wasm_bindgen(js_namespace = waysHost, js_name = takeRequest)]
    fn take_request() -> String;

    #[wasm_bindgen(js_namespace = waysHost, js_name = tellReply)]
    fn tell_reply(json: &str);

    #[wasm_bindgen(js_namespace = waysHost, js_name = tellNews)]
    fn tell_news(json: &str);

    #[wasm_bindgen(js_namespace = waysHost, js_name = tellPanic)]
    fn tell_panic(message: &str);
}

thread_local! {
    static DESK: RefCell<Desk> = RefCell::new(Desk::new(tell_news));
}

#[wasm_bindgen(start)]
fn start() -> Result<(), String> {
    std::panic::set_hook(Box::new(|panic| tell_panic(&panic.to_string())));
    let mut host = Host::default();
    host.clock = || Duration::from_micros((milliseconds() * 1000.0) as u64);
    host.entropy = embed::entropy;
    host.stack_bytes = STACK_BYTES;
    let installed = host.install();
    installed.map_err(|_| "the engine has started already".to_owned())
}

/// Answers the request that is waiting. With no arguments or result it needs no glue, so the worker
/// can call it on a larger stack than its own.
#[wasm_bindgen]
pub fn serve() {
    tell_reply(&DESK.with_borrow_mut(|desk| desk.answer(&take_request())));
}
