// The page. Its address holds the filters, so that links and Back work. Values reach it only as text.
const PAGE = 20;
const SUGGESTIONS = 8;
const byId = (id) => document.getElementById(id);
const currentState = () => new URLSearchParams(location.hash.slice(1));
const address = (state) => `#?${new URLSearchParams(state)}`;
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const count = (n) => n.toLocaleString("en");

function itemLink(at, side) {
  const link = element("a", { className: "item", href: address({ item: data.items[at], ...(side && { side }) }) });
  link.append(element("bdi", { textContent: data.items[at] }));
  return link;
}

const joined = (nodes, joint) => nodes.flatMap((node, at) => (at ? [joint, node] : [node]));

function cellElement(cell, column) {
  const shown = element("td");
  shown.dataset.heading = column.heading;
  shown.classList.toggle("number", isNumber(cell));
  shown.classList.toggle("extra", column.is_extra);
  if (!column.has_items) shown.textContent = textOf(cell, column);
  else shown.appendChild(element("span")).append(...joined(cell.map((at) => itemLink(at, column.name)), " + "));
  return shown;
}

function status(state, first, shown, all) {
  const typed = state.get("item");
  if (typed && itemNamed(typed) < 0) {
    const part = fold(typed.trim());
    const like = [...data.items.keys()].filter((at) => foldedItems[at].includes(part));
    const word = wordPattern(part);
    like.sort((a, b) => word.test(foldedItems[b]) - word.test(foldedItems[a]));
    const links = like.slice(0, SUGGESTIONS).map((at) => itemLink(at, state.get("side")));
    return [`No item here is called "${typed}". `, ...(like.length ? ["Choose from: ", ...joined(links, ", ")] : [])];
  }
  if (state.has("row")) return ["The row that was clicked in a picture"];
  return [shown ? `${count(first + 1)} to ${count(first + shown)} of ${count(all)}` : "No row matches"];
}

function show() {
  const state = currentState();
  for (const field of byId("filters").elements) {
    const value = state.get(field.name) ?? "";
    if (field.type === "checkbox") field.checked = Boolean(value);
    else if (field.value !== value) field.value = value;
  }
  const rows = matchingRows(state);
  const first = Number(state.get("from"));
  const lines = rows.slice(first, first + PAGE).map((row) => {
    const line = element("tr");
    line.append(...columns.map((column) => cellElement(row[column.at], column)));
    return line;
  });
  byId("rows").tBodies[0].replaceChildren(...lines);
  byId("table").classList.toggle("all", state.has("all"));
  byId("rows").querySelectorAll("th").forEach((header, at) => {
    header.ariaSort = state.get("sort") !== String(at) ? null : state.has("down") ? "descending" : "ascending";
  });
  byId("status").replaceChildren(...status(state, first, lines.length, rows.length));
  byId("clear").hidden = !conditions(state).length;
  byId("previous").hidden = byId("next").hidden = rows.length <= PAGE;
  byId("previous").disabled = first <= 0;
  byId("next").disabled = first + PAGE >= rows.length;
  byId("download").disabled = !rows.length;
  byId("download").textContent = `Download ${count(rows.length)} ${rows.length === 1 ? "row" : "rows"} as CSV`;
}

// An empty value removes its setting. Typing on in one field is a single step for Back.
let typingIn = null;
function change(settings, field = null) {
  const state = currentState();
  for (const [name, value] of Object.entries({ from: "", ...settings })) {
    if (value === "") state.delete(name);
    else state.set(name, value);
  }
  if (field && field === typingIn) location.replace(address(state));
  else location.assign(address(state));
  typingIn = field;
  show();
}

function sortBy(column, at) {
  const state = currentState();
  const down = state.get("sort") === String(at) ? !state.has("down") : column.is_measure;
  change({ sort: at, down: down ? 1 : "" });
}

function download() {
  const file = new Blob([csv(matchingRows(currentState()))], { type: "text/csv;charset=utf-8" });
  element("a", { href: URL.createObjectURL(file), download: byId("download").dataset.file }).click();
}

function offerChoices() {
  for (const label of [...data.items].sort(collator.compare)) byId("items").append(element("option", { value: label }));
  for (const column of columns.filter((each) => each.is_segment)) {
    const values = new Map(data.rows.map((row) => [segmentKey(row[column.at]), textOf(row[column.at], column) || "(empty)"]));
    const select = byId("filters").elements[`in.${column.name}`];
    for (const [key, text] of [...values].sort((a, b) => collator.compare(a[1], b[1]))) select.add(new Option(text, key));
  }
}

function startTable() {
  offerChoices();
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  byId("filters").addEventListener("focusout", () => (typingIn = null));
  byId("filters").addEventListener("input", ({ target }) => {
    if (target.type === "checkbox") change({ [target.name]: target.checked ? 1 : "" });
    else change({ row: "", [target.name]: target.value }, target.matches("input") ? target : null);
  });
  byId("rows").querySelectorAll("th").forEach((header, at) => header.addEventListener("click", () => sortBy(columns[at], at)));
  for (const [id, step] of [["previous", -PAGE], ["next", PAGE]]) {
    byId(id).addEventListener("click", () => {
      change({ from: Math.max(0, Number(currentState().get("from")) + step) });
      byId("status").scrollIntoView({ block: "nearest" });
    });
  }
  byId("download").addEventListener("click", download);
  // After the link has been followed, so that Back returns to where it was clicked.
  document.addEventListener("click", ({ target }) => {
    if (target.closest('a[href^="#?"]')) setTimeout(() => byId("table").scrollIntoView());
  });
  addEventListener("hashchange", show);
  addEventListener("pageshow", show);
  show();
  if (conditions(currentState()).length) byId("table").scrollIntoView();
}

async function copy(button) {
  const text = byId(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(text.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(text);
    button.textContent = "Selected: now copy it";
  }
}

// A browser's own tooltip is slow to appear, so a mark's title moves into one of the page's.
function showTip({ target, clientX, clientY }) {
  const [mark, tip] = [target.closest("svg a"), byId("tip")];
  tip.hidden = !mark;
  if (!mark) return;
  mark.ariaLabel ??= mark.removeChild(mark.querySelector("title")).textContent;
  tip.textContent = mark.ariaLabel;
  tip.style.left = "0";
  tip.style.left = `${Math.max(0, Math.min(clientX + 12, innerWidth - tip.offsetWidth - 24))}px`;
  tip.style.top = `${clientY + (clientY > innerHeight / 2 ? -12 - tip.offsetHeight : 16)}px`;
}

document.documentElement.classList.add("has-script");
document.querySelectorAll("[data-copy]").forEach((button) => button.addEventListener("click", () => copy(button)));
document.addEventListener("pointermove", showTip);
document.addEventListener("scroll", () => (byId("tip").hidden = true));
if (byId("table")) startTable();
