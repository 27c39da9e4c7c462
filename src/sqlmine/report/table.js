// The table's rows: which match, in what order, and as CSV. Nothing here changes the page.
"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const columns = data.columns.map((column, at) => ({ ...column, at: at + 1 })); // a row starts with its number
const collator = new Intl.Collator(undefined, { numeric: true });
const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const foldedItems = data.items.map(fold);

// A cell is null, text, a number, a list of places among the items, or a number `v` with its text `t`.
function textOf(cell, column) {
  if (cell === null || typeof cell === "string") return cell ?? "";
  if (Array.isArray(cell)) return cell.map((at) => data.items[at]).join(" + ");
  if (typeof cell !== "number") return cell.t;
  if (!column.is_own) return String(cell);
  return Number.isInteger(cell) || Math.abs(cell) >= 100 ? Math.round(cell).toLocaleString("en") : String(Number(cell.toPrecision(3)));
}

const isNumber = (cell) => typeof cell === "number" || cell?.v !== undefined;
const numberOf = (cell) => (isNumber(cell) ? Number(String(cell.v ?? cell).replace("inf", "Infinity")) : NaN);

// The place of the item with this name. Case and accents count only where they tell two apart.
function itemNamed(name) {
  const exact = data.items.indexOf(name);
  const folded = fold(name.trim());
  const first = foldedItems.indexOf(folded);
  return exact < 0 && first === foldedItems.lastIndexOf(folded) ? first : exact;
}

// Chinese, Japanese and Thai have no spaces to tell where a word ends.
const LETTER = "(?![\\p{sc=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Thai}])[\\p{L}\\p{N}]";
function wordPattern(word) {
  const edge = (end, guard) => (new RegExp(end, "u").test(word) ? guard : "");
  const literal = word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return new RegExp(edge(`^${LETTER}`, `(?:^|(?!${LETTER}).)`) + literal + edge(`${LETTER}$`, `(?!${LETTER})`), "su");
}

const searched = columns.filter((column) => !column.is_measure && !column.is_extra);
const searchText = (row) => (row.text ??= fold(searched.map((column) => textOf(row[column.at], column)).join("\n")));

// `state` is a URLSearchParams, with the names of the form's fields.
function conditions(state) {
  const words = fold(state.get("words") ?? "").split(/\s+/).filter(Boolean).map(wordPattern);
  const tests = words.map((word) => (row) => word.test(searchText(row)));
  if (state.has("row")) tests.push((row) => row[0] === Number(state.get("row")));
  if (state.has("pairs")) tests.push((row) => columns.every((column) => !column.has_items || row[column.at].length === 1));
  if (state.has("item")) {
    const item = itemNamed(state.get("item"));
    const sides = columns.filter((column) => column.has_items && column.name === (state.get("side") ?? column.name));
    tests.push((row) => sides.some((side) => row[side.at].includes(item)));
  }
  for (const column of columns) {
    const [segment, least] = [state.get(`in.${column.name}`), state.get(`least.${column.name}`)];
    if (segment) tests.push((row) => segmentKey(row[column.at]) === segment);
    const floor = Number((least / (column.is_share ? 100 : 1)).toPrecision(15));
    if (least) tests.push((row) => numberOf(row[column.at]) >= floor);
  }
  return tests;
}

const segmentKey = (cell) => JSON.stringify(cell?.v ?? cell);

function compare(a, b, column) {
  if (!isNumber(a)) return collator.compare(textOf(a, column), textOf(b, column));
  return Math.sign(numberOf(a) - numberOf(b)) || 0;
}

function matchingRows(state) {
  const tests = conditions(state);
  const rows = data.rows.filter((row) => tests.every((test) => test(row)));
  const column = columns[state.get("sort")];
  const direction = state.has("down") ? -1 : 1;
  if (!column) return rows;
  return rows.sort(({ [column.at]: a }, { [column.at]: b }) =>
    a === null || b === null ? (a === null) - (b === null) : compare(a, b, column) * direction);
}

// A spreadsheet would run "=1+1", and would read "007" or "1-2" as a number or a date. An apostrophe
// keeps them text. Whole numbers and ISO dates come to no harm.
function csvText(text) {
  const isFormula = /^\s*[=+\-@]/.test(text.normalize("NFKC"));
  const isMisread = /^\s*\.?\d[\d\s.,:/%eE+-]*$/.test(text) && !/^(0|[1-9]\d{0,10}|\d{4}-\d\d-\d\d([ T][\d:.+]*)?)$/.test(text);
  return `"${isFormula || isMisread ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

function csvCell(cell, column) {
  if (cell === null) return "";
  const number = String(cell.v ?? cell);
  return isNumber(cell) && /\d$/.test(number) && !/^-?\d{16,}$/.test(number) ? number : csvText(textOf(cell, column));
}

// The mark at the start tells Excel that this is UTF-8.
function csv(rows) {
  const lines = rows.map((row) => columns.map((column) => csvCell(row[column.at], column)));
  return "\ufeff" + [columns.map((column) => csvText(column.heading)), ...lines].map((line) => line.join(",") + "\r\n").join("");
}
