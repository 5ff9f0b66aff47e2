use engine_core::Origin;
use engine_core::console::{Cvar, Setting, join, parse_line, parse_script};
use proptest::prelude::*;

#[test]
fn quotes_protect_separators_and_comments() {
    let commands = parse_line(r#"bind k "god 1; echo //";; exec C:\a.cfg // gone; too"#).unwrap();
    assert_eq!(commands, [vec!["bind", "k", "god 1; echo //"], vec!["exec", r"C:\a.cfg"]]);
}

#[test]
fn an_open_quote_is_an_error_on_its_line() {
    let error = parse_script("echo\n\necho \"a", &Origin::file("a.cfg")).unwrap_err();
    assert_eq!(error.to_string(), "a.cfg:3: a quotation mark is never closed");
}

#[test]
fn a_cvar_keeps_its_value_when_given_one_that_it_cannot_hold() {
    let cvar =
        Cvar::<f32> { name: "fov", help: "", setting: Setting::Number(|it| it, 60.0..=120.0) };
    let mut fov = 90.0;
    for bad in ["121", "nan", "wide", ""] {
        assert!(cvar.set(&mut fov, bad).unwrap_err().contains("from 60 to 120"));
    }
    assert_eq!(cvar.get(&fov), "90");
    cvar.set(&mut fov, "1e2").unwrap();
    assert_eq!(fov, 100.0);
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn any_words_survive_being_written_as_a_command(words in prop::collection::vec("[a;/\" \\\\é]{0,6}", 1..4)) {
        prop_assert_eq!(parse_line(&join(&words)).unwrap(), [words]);
    }
}
