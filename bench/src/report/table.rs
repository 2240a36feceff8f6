//! Tables of figures, shown as Markdown that also lines up in a terminal.

use anyhow::{Context, Result};
use std::fmt;

const TIME_UNITS: [&str; 4] = ["ns", "µs", "ms", "s"];
const BYTE_UNITS: [&str; 4] = ["B", "KiB", "MiB", "GiB"];

#[derive(Clone, Copy)]
pub enum Unit {
    /// Nanoseconds, a count or anything else that the table's caption explains.
    Plain,
    Count,
    Ratio,
    /// From 0 to 1, shown as a percentage.
    Share,
    /// Nanoseconds, shown in the unit that fits.
    Time,
    Bytes,
}

impl Unit {
    /// NaN stands for a figure that was not measured.
    pub fn show(self, figure: f64) -> String {
        match self {
            _ if figure.is_nan() => "–".to_owned(),
            Self::Plain => digits(figure),
            Self::Count => grouped(figure),
            Self::Ratio => format!("{}x", digits(figure)),
            Self::Share => format!("{:.1}%", figure * 100.0),
            Self::Time => scaled(figure, 1000.0, &TIME_UNITS),
            Self::Bytes => scaled(figure, 1024.0, &BYTE_UNITS),
        }
    }
}

/// The figure that [`Unit::show`] wrote as `cell`, to the digits that it kept.
fn read_figure(cell: &str) -> Option<f64> {
    if cell == "–" {
        return Some(f64::NAN);
    }
    let (number, unit) = cell.split_at(cell.rfind(|c: char| c.is_ascii_digit())? + 1);
    let power = |units: [&str; 4], step: f64| {
        let place = units.iter().position(|&name| name == unit.trim())?;
        Some(step.powi(place as i32))
    };
    let scale = match unit {
        "" | "x" => 1.0,
        "%" => 0.01,
        _ => power(TIME_UNITS, 1000.0).or(power(BYTE_UNITS, 1024.0))?,
    };
    Some(number.replace(',', "").parse::<f64>().ok()? * scale)
}

fn digits(figure: f64) -> String {
    match figure.abs() {
        ..9.995 => format!("{figure:.2}"),
        ..99.95 => format!("{figure:.1}"),
        _ => grouped(figure),
    }
}

fn grouped(figure: f64) -> String {
    let whole = figure.round() as i64;
    match whole.abs() {
        ..1000 => whole.to_string(),
        size => format!("{},{:03}", grouped((whole / 1000) as f64), size % 1000),
    }
}

fn scaled(figure: f64, step: f64, units: &[&str]) -> String {
    match units {
        [_, larger @ ..] if figure >= step && !larger.is_empty() => {
            scaled(figure / step, step, larger)
        }
        _ => format!("{} {}", digits(figure), units[0]),
    }
}

/// NaN for no figures.
pub fn geometric_mean(figures: impl IntoIterator<Item = f64>) -> f64 {
    let logarithms: Vec<f64> = figures.into_iter().map(f64::ln).collect();
    (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
}

pub type Column = (&'static str, Unit);

/// A last row that sums up each column that it suits.
#[derive(Clone, Copy)]
enum Footer {
    Mean,
    Worst,
    Growth,
}

impl Footer {
    fn name(self) -> &'static str {
        match self {
            Self::Mean => "geometric mean",
            Self::Worst => "worst row",
            Self::Growth => "last step",
        }
    }
}

pub struct Table {
    /// Names the table to the row filter and to its marker in bench/results.md.
    pub id: String,
    caption: String,
    columns: Vec<Column>,
    rows: Vec<(String, Vec<f64>)>,
    footers: &'static [Footer],
    notes: Vec<String>,
}

impl Table {
    pub fn new(id: &str, caption: &str, columns: &[Column]) -> Self {
        Self {
            id: id.to_owned(),
            caption: caption.to_owned(),
            columns: columns.to_vec(),
            rows: Vec::new(),
            footers: &[],
            notes: Vec::new(),
        }
    }

    /// The names and figures of a table that was published as `text`.
    pub fn read(id: &str, text: &'static str) -> Result<Self> {
        let lines = text
            .lines()
            .filter_map(|line| line.strip_prefix('|')?.strip_suffix('|'));
        let mut lines = lines.map(|line| Vec::from_iter(line.split('|').map(str::trim)));
        let headings = lines.next().unwrap_or_default().into_iter().skip(1);
        let columns = Vec::from_iter(headings.map(|heading| (heading, Unit::Plain)));
        let mut table = Self::new(id, "", &columns);
        let footers = [Footer::Mean, Footer::Worst, Footer::Growth].map(Footer::name);
        for cells in lines.skip(1).filter(|cells| !footers.contains(&cells[0])) {
            let figures: Option<Vec<f64>> = cells[1..].iter().copied().map(read_figure).collect();
            table.row(
                cells[0],
                &figures.with_context(|| format!("cannot read {cells:?}"))?,
            );
        }
        Ok(table)
    }

    /// Ends the table with the geometric mean and the least of each column of gains.
    pub fn with_means(mut self) -> Self {
        self.footers = &[Footer::Mean, Footer::Worst];
        self
    }

    /// Ends the table with its last row divided by the one before.
    pub fn with_growth(mut self) -> Self {
        self.footers = &[Footer::Growth];
        self
    }

    pub fn row(&mut self, name: &str, figures: &[f64]) {
        assert_eq!(figures.len(), self.columns.len(), "in {}", self.id);
        self.rows.push((name.to_owned(), figures.to_vec()));
    }

    pub fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|(name, _)| name.as_str())
    }

    pub fn headings(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|(heading, _)| *heading)
    }

    pub fn column(&self, heading: &str) -> impl Iterator<Item = f64> {
        let index = self.columns.iter().position(|column| column.0 == heading);
        let index = index.unwrap_or_else(|| panic!("{} has no column {heading}", self.id));
        self.rows.iter().map(move |(_, figures)| figures[index])
    }

    pub fn mean(&self, heading: &str) -> f64 {
        geometric_mean(self.column(heading))
    }

    /// Notes the mean of the rows that `is_counted` picks by name, if there are any.
    pub fn note_mean(&mut self, rows: &str, heading: &str, is_counted: impl Fn(&str) -> bool) {
        let named = self.names().zip(self.column(heading));
        let mean =
            geometric_mean(named.filter_map(|(name, figure)| is_counted(name).then_some(figure)));
        if !mean.is_nan() {
            let mean = Unit::Ratio.show(mean);
            self.note(format!("Geometric mean of {rows}: **{mean}**."));
        }
    }

    fn summary(&self, footer: Footer, heading: &str) -> Option<f64> {
        let figures: Vec<f64> = self.column(heading).collect();
        match (footer, &figures[..]) {
            (Footer::Growth, [.., before, last]) => Some(last / before),
            (Footer::Mean, _) if heading.ends_with("gain") => Some(self.mean(heading)),
            (Footer::Worst, _) if heading.ends_with("gain") => figures.into_iter().reduce(f64::min),
            _ => None,
        }
    }

    /// The text of every cell, column by column, headings first.
    fn cells(&self) -> Vec<Vec<String>> {
        let names: Vec<String> = [""]
            .into_iter()
            .chain(self.names())
            .chain(self.footers.iter().map(|footer| footer.name()))
            .map(Into::into)
            .collect();
        let figures = self.columns.iter().map(|&(heading, unit)| {
            let mut cells = vec![heading.to_owned()];
            cells.extend(self.column(heading).map(|figure| unit.show(figure)));
            cells.extend(self.footers.iter().map(|&footer| {
                let bold = |ratio| format!("**{}**", Unit::Ratio.show(ratio));
                self.summary(footer, heading).map_or_else(String::new, bold)
            }));
            cells
        });
        [names].into_iter().chain(figures).collect()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut columns = self.cells();
        for (index, cells) in columns.iter_mut().enumerate() {
            let lengths = cells.iter().map(|cell| cell.chars().count());
            let width = lengths.fold(3, usize::max);
            for cell in cells.iter_mut() {
                *cell = match index {
                    0 => format!("{cell:<width$}"),
                    _ => format!("{cell:>width$}"),
                };
            }
            let alignment = if index == 0 { "-" } else { ":" };
            cells.insert(1, format!("{alignment:->width$}"));
        }
        writeln!(out, "{}", self.caption)?;
        for line in 0..columns[0].len() {
            let cells: Vec<&str> = columns.iter().map(|cells| cells[line].as_str()).collect();
            write!(out, "\n| {} |", cells.join(" | "))?;
        }
        self.notes
            .iter()
            .try_for_each(|note| write!(out, "\n\n{note}"))
    }
}
