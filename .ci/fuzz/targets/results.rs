#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| soliterm::fuzzing::results(data));
