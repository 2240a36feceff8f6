//! The slowest call of each kind that a search finds on game-sized input.

mod families;
mod rows;
mod search;

use crate::api::{Art, Contacts, Geometry, Polygons, Scenes, Walkers};
use crate::bench::Bench;
use crate::report::Table;
use crate::report::Unit::{Count, Time};
use anyhow::Result;
use families::{FAMILIES, Sheet};
use rows::{Row, Stock};

#[derive(Clone, Copy)]
struct Calls {
    polygons: &'static Polygons,
    art: &'static Art,
    contacts: &'static Contacts,
    geometry: &'static Geometry,
    scenes: &'static Scenes,
    walkers: &'static Walkers,
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let calls = Calls {
        polygons: bench.polygons,
        art: Art::bind(bench.library)?,
        contacts: Contacts::bind(bench.library)?,
        geometry: Geometry::bind(bench.library)?,
        scenes: Scenes::bind(bench.library)?,
        walkers: Walkers::bind(bench.library)?,
    };
    for (id, subject, vertices, rows) in [
        ("slowest-pairs", "two shapes", 400, rows::PAIRS),
        ("slowest-large", "two shapes", 2_000, rows::PAIRS),
        ("slowest-single", "one shape", 2_000, rows::SINGLE),
        ("slowest-scenes", "bodies", 80, rows::SCENES),
    ] {
        let vertices = if bench.wants_large() { vertices } else { 40 };
        let count = Count.show(vertices as f64);
        let caption = format!("The slowest call found, on {subject} of up to {count} vertices:");
        let table = Table::new(id, &caption, &FAMILIES.map(|(name, _)| (name, Time)));
        fill(bench, table, Sheet::new(calls, vertices), rows);
    }
    Ok(())
}

fn fill(bench: &mut Bench, mut table: Table, sheet: Sheet, rows: &[Row]) {
    let rows = Vec::from_iter(rows.iter().filter(|row| bench.wants(&table, row.0)));
    if rows.is_empty() {
        return;
    }
    let (tries, crowd) = match bench.wants_large() {
        true => (128, 10_000),
        false => (1, 100),
    };
    let stock = Stock::new(sheet, crowd);
    let mut outcomes = ["PH_ERR_LIMIT", "PH_NOT_SHORTEST"].map(|name| (name, Vec::new()));
    println!();
    for (name, time) in rows {
        let (mut found, mut met) = (Vec::new(), [Vec::new(), Vec::new()]);
        for (family, (family_name, _)) in FAMILIES.into_iter().enumerate() {
            let worst = search::worst(family, sheet.size, tries, |case| time(&stock, case));
            met[0].extend(worst.was_refused.then_some(family_name));
            met[1].extend(stock.was_cut_short.take().then_some(family_name));
            found.push(worst);
        }
        for ((_, calls), families) in outcomes.iter_mut().zip(met) {
            if !families.is_empty() {
                calls.push(format!("*{name}* on {}", families.join(", ")));
            }
        }
        if let Some(worst) = (found.iter()).max_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds)) {
            println!("{name} is slowest at {:?}", worst.case);
        }
        table.row(name, &Vec::from_iter(found.iter().map(|it| it.nanoseconds)));
    }
    for (outcome, calls) in outcomes.iter().filter(|(_, calls)| !calls.is_empty()) {
        table.note(format!(
            "Some input gave `{outcome}`: {}.",
            calls.join("; ")
        ));
    }
    bench.report.add(table);
}
