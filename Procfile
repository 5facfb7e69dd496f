web: exec target/release/soliterm serve
