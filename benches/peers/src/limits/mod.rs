pub fn table(_: &[String]) -> bool { true }
