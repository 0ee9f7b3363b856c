//! Keeps a spreadsheet from taking a pupil's text for a formula, a number or a date.

use crate::diagnostic::printable;

/// Excel holds 32,767 characters in a cell.
const LONGEST_CELL: usize = 32_000;

/// A spreadsheet reads dates in its user's language, and takes any start of these from three letters.
const CALENDAR: &str = "\
    january february march april may june july august september october november december \
    monday tuesday wednesday thursday friday saturday sunday \
    januar jänner februar märz mrz mai juni juli oktober dezember \
    janvier février mars avril juin juillet août septembre octobre novembre décembre \
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre \
    janeiro fevereiro março maio junho julho setembro outubro novembro dezembro \
    gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre \
    januari februari maart mrt mei augustus maj \
    января январь февраля февраль марта апреля апрель мая май июня июнь июля июль августа \
    сентября сентябрь октября октябрь ноября ноябрь декабря декабрь";
/// The other letters in dates, times, exponents and sums of money.
const MARKS: &str = "am pm a p t z e de r kr zł chf eur usd gbp г 年 月 日 時 时 分 秒 년 월 일";
const CONSTANTS: &str = "true false wahr falsch vrai faux verdadero falso vero verdadeiro waar \
    onwaar истина ложь nan inf infinity";

/// One line, with an apostrophe in front of whatever a spreadsheet would compute or convert.
pub fn text(text: &str) -> String {
    let line =
        printable(&text.replace(['\n', '\t'], " ")).chars().take(LONGEST_CELL).collect::<String>();
    // Where the list separator is a semicolon, Excel starts a cell after each, quoted or not.
    let guard = |part: &str| match is_formula(part.trim_start_matches([' ', '"'])) {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    let guarded = line.split(';').map(guard).collect::<Vec<_>>().join(";");
    if is_value(&line) && !guarded.starts_with('\'') { format!("'{guarded}") } else { guarded }
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Whether it could be a number, a date, a time, a truth value or an error such as `#N/A`.
fn is_value(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let is_among = |all: &str, word: &str| all.split(' ').any(|own| own == word);
    let is_in_number = |word: &str| {
        is_among(MARKS, word)
            || word.chars().count() >= 3 && CALENDAR.split(' ').any(|name| name.starts_with(word))
    };
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_error = text == "#n/a" || text.starts_with('#') && text.ends_with(['!', '?']);
    is_error
        || is_among(CONSTANTS, &text)
        || text.contains(char::is_numeric) && words.all(is_in_number)
}

#[cfg(test)]
mod tests {
    use super::text;

    #[test]
    fn what_a_spreadsheet_would_compute_is_marked_as_text() {
        for cell in ["=1+1", "+A1.sb3", "-2+3", "@SUM(A1)", " =A1", "＝A1"] {
            assert_eq!(text(cell), format!("'{cell}"));
        }
        assert_eq!(text("\t=A1"), "' =A1");
        assert_eq!(text("ada;=A1"), "ada;'=A1");
    }

    #[test]
    fn what_a_spreadsheet_would_convert_is_marked_as_text() {
        let numbers = ["007", "1e5", "3/4", "50%", "$5", "5 kr", "TRUE", "#N/A", "#REF!"];
        let dates = ["1 Jan 2020", "Mar-1", "SEPT2", "june 5, 2020", "3. März", "2020年1月"];
        let times = ["10 AM", "1:30 p", "2020-01-01T10:00:00Z", "Monday, 4 May 2020"];
        for cell in [&numbers[..], &dates, &times].concat() {
            assert_eq!(text(cell), format!("'{cell}"));
        }
    }

    #[test]
    fn other_text_is_left_as_it_is() {
        for cell in ["", "ada.sb3", "7b/größe.sb3", "a = b; c", "May", "Mark 2", "Mar-1.sb3"] {
            assert_eq!(text(cell), cell);
        }
    }
}
