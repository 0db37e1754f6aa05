//! The arithmetic that number fields take: `+ - * /` and brackets, with the usual precedence.

/// Bounds the recursion of the parser.
const MAX_NESTING: usize = 32;

/// `None` unless the whole text is one expression with a finite value at every step.
/// A decimal comma and the typographic minus sign are accepted.
pub fn evaluate(text: &str) -> Option<f64> {
    let text = text.replace(',', ".").replace('−', "-");
    let mut parser = Parser { rest: &text };
    let value = parser.sum(0)?;
    parser.rest.trim().is_empty().then_some(value)
}

/// A recursive descent parser. `depth` counts the brackets that are open.
struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn sum(&mut self, depth: usize) -> Option<f64> {
        let mut value = self.product(depth)?;
        while let Some(operator) = self.take(&['+', '-']) {
            let term = self.product(depth)?;
            value = finite(if operator == '+' { value + term } else { value - term })?;
        }
        Some(value)
    }

    fn product(&mut self, depth: usize) -> Option<f64> {
        let mut value = self.factor(depth)?;
        while let Some(operator) = self.take(&['*', '/']) {
            let factor = self.factor(depth)?;
            value = finite(if operator == '*' { value * factor } else { value / factor })?;
        }
        Some(value)
    }

    fn factor(&mut self, depth: usize) -> Option<f64> {
        let sign = if self.take(&['+', '-']) == Some('-') { -1.0 } else { 1.0 };
        if self.take(&['(']).is_none() {
            return Some(sign * self.number()?);
        }
        if depth == MAX_NESTING {
            return None;
        }
        let value = self.sum(depth + 1)?;
        self.take(&[')'])?;
        Some(sign * value)
    }

    /// Digits with an optional fraction and exponent, such as `1.5e-3`.
    fn number(&mut self) -> Option<f64> {
        let mut length = 0;
        for next in self.rest.chars() {
            let is_exponent_sign = matches!(next, '+' | '-') && self.rest[..length].ends_with(['e', 'E']);
            if !is_exponent_sign && !matches!(next, '0'..='9' | '.' | 'e' | 'E') {
                break;
            }
            length += 1;
        }
        let (digits, rest) = self.rest.split_at(length);
        self.rest = rest;
        finite(digits.parse().ok()?)
    }

    /// Skips white space, and consumes the next character if it is one of `wanted`.
    fn take(&mut self, wanted: &[char]) -> Option<char> {
        self.rest = self.rest.trim_start();
        let next = self.rest.chars().next()?;
        self.rest = self.rest.strip_prefix(wanted)?;
        Some(next)
    }
}

fn finite(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn precedence_brackets_and_signs_are_as_in_school() {
        let cases = [
            ("3*2", 6.0),
            ("1 + 2 * 3", 7.0),
            ("(1+2)*3", 9.0),
            ("8/4/2", 1.0),
            ("8-4-2", 2.0),
            ("2*-3", -6.0),
            ("1--1", 2.0),
            (" −( 1,5 + .5 ) ", -2.0),
            ("1e3-25e-1", 997.5),
        ];
        for (text, value) in cases {
            assert_eq!(evaluate(text), Some(value), "{text}");
        }
    }

    #[test]
    fn anything_else_has_no_value() {
        let malformed = ["", "3*", "*3", "(1", "1)", "()", "1 2", "2(3)", "1,2,3", "1e", "inf", "NaN", "3é", "３"];
        let not_finite = ["1/0", "0/0", "1/(1/0)", "1e999", "1e308*10"];
        for text in malformed.into_iter().chain(not_finite) {
            assert_eq!(evaluate(text), None, "{text}");
        }
    }

    #[test]
    fn nesting_is_bounded_and_length_is_not() {
        let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
        assert_eq!(evaluate(&nested(MAX_NESTING)), Some(1.0));
        assert_eq!(evaluate(&nested(MAX_NESTING + 1)), None);
        assert_eq!(evaluate(&nested(100_000)), None);
        assert_eq!(evaluate(&"-".repeat(100_000)), None);
        assert_eq!(evaluate(&"+1".repeat(100_000)), Some(100_000.0));
    }
}
