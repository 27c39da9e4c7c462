// The report's table: search, sort and pages. Values reach the page only as textContent.
"use strict";
const PAGE = 25;
const byId = (id) => document.getElementById(id);
const headers = [...document.querySelectorAll("#rows th")];
const collator = new Intl.Collator(undefined, { numeric: true });
const fold = (text) => text.normalize("NFKC").toLowerCase();

// A cell is null, text, a number, or a list with the text of a number that JSON cannot carry.
function text(cell) {
  if (cell === null) return "";
  if (typeof cell !== "number" || Number.isInteger(cell)) return String(cell);
  return Math.abs(cell) >= 1000 ? cell.toFixed(0) : String(Number(cell.toPrecision(4)));
}

function compare(a, b) {
  if (typeof a === "string") return collator.compare(a, b);
  const [x, y] = [a, b].map((cell) => Number(String(cell).replace("inf", "Infinity")));
  return x < y ? -1 : x > y ? 1 : 0;
}

const rows = JSON.parse(byId("data").textContent).map((cells) => ({ cells }));
let matching = rows;
let first = 0;

function show() {
  const lines = matching.slice(first, first + PAGE).map(({ cells }) => {
    const line = document.createElement("tr");
    cells.forEach((cell, at) => {
      const shown = line.insertCell();
      shown.className = headers[at].className;
      shown.textContent = text(cell);
    });
    return line;
  });
  byId("rows").tBodies[0].replaceChildren(...lines);
  const [from, to, all] = [first + 1, first + lines.length, matching.length].map((n) => n.toLocaleString("en"));
  byId("status").textContent = lines.length ? `${from} to ${to} of ${all}` : "No rows";
  byId("previous").disabled = first === 0;
  byId("next").disabled = first + PAGE >= matching.length;
}

// Measures are left out of a search, where the item 39 would match every lift of 1.39.
const searched = headers.map((_, at) => !rows.some(({ cells }) => typeof cells[at] === "number" && !Number.isInteger(cells[at])));

function search() {
  const words = fold(byId("search").value).split(/\s+/).filter(Boolean);
  const content = (row) => (row.content ??= fold(row.cells.filter((_, at) => searched[at]).map(text).join("\n")));
  matching = rows.filter((row) => words.every((word) => content(row).includes(word)));
  first = 0;
  show();
}

function sort(header, at) {
  const was = header.getAttribute("aria-sort");
  const descending = was ? was === "ascending" : header.classList.contains("number");
  headers.forEach((each) => each.removeAttribute("aria-sort"));
  header.setAttribute("aria-sort", descending ? "descending" : "ascending");
  rows.sort(({ cells: { [at]: a } }, { cells: { [at]: b } }) =>
    a === null || b === null ? (a === null) - (b === null) : compare(a, b) * (descending ? -1 : 1));
  search();
}

function turn(pages) {
  first += pages * PAGE;
  show();
}

headers.forEach((header, at) => {
  header.classList.toggle("number", rows.every(({ cells }) => typeof cells[at] !== "string"));
  header.addEventListener("click", () => sort(header, at));
});
byId("search").addEventListener("input", search);
byId("all").addEventListener("change", (event) => byId("rows").classList.toggle("all", event.target.checked));
byId("previous").addEventListener("click", () => turn(-1));
byId("next").addEventListener("click", () => turn(1));
show();
