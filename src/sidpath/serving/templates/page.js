// Titles are users' text: they only ever enter the page as text nodes.
const $ = (id) => document.getElementById(id);
const history = [];
let task, token = "", turn = 0;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

async function call(path, body) {
  const response = await fetch(`v1/${path}`, {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
  });
  const answer = await response.json();
  $("login").hidden = response.status !== 401;
  if (!response.ok) throw new Error(answer.detail);
  $("problem").hidden = true;
  return answer;
}

const button = (label, onclick, title = "") => make("button", { type: "button", onclick, title }, label);
const dim = (text) => make("span", { className: "dim" }, text);
const code = (text) => make("code", {}, text);

function row(item, ...more) {
  const add = button("+", () => { history.push(item); ask(); }, "Add to the history");
  return make("li", {}, add, make("span", { className: "title" }, item.title || item.item_id), code(item.sid), ...more);
}

function steps(path) {
  return path.map((node) => button(`${node.prefix.split("-").at(-1)} ${node.name} ›`, () => browse(node.prefix)));
}

async function ask() {
  const mine = ++turn;
  $("history").replaceChildren(...history.map((item, at) =>
    make("li", {}, button("−", () => { history.splice(at, 1); ask(); }, "Remove"), item.title || item.item_id)));
  const body = { history: history.map((item) => item.item_id), explain: true };
  const { items } = await call(task, task === "search" ? { ...body, query: $("text").value } : body);
  if (mine !== turn) return;
  $("results").replaceChildren(...items.map((item) =>
    row(item, dim(item.score.toFixed(2)), make("nav", {}, ...steps(item.path)))));
}

async function browse(prefix, offset = 0) {
  const branch = await call(`tree?${new URLSearchParams({ prefix, offset })}`);
  $("crumbs").replaceChildren(button("root ›", () => browse("")), ...steps(branch.path));
  $("children").replaceChildren(...branch.children.map((node) =>
    make("li", {}, button(node.name || node.prefix, () => browse(node.prefix)), code(node.prefix), dim(`${node.items} items`))));
  if (branch.more) {
    $("children").append(make("li", {}, button(`${branch.more} more`, () => browse(prefix, offset + branch.children.length))));
  }
  $("items").replaceChildren(...branch.items.map((item) => row(item)));
}

async function start() {
  const about = await call("release");
  task = about.task;
  $("about").textContent = `release ${about.release}, ${about.items.toLocaleString("en")} items`;
  $("text").placeholder = task === "search" ? "Type a query" : "Find an item for the history";
  $("go").textContent = task === "search" ? "Search" : "Find";
  await Promise.all([browse(""), ask()]);
}

$("ask").onsubmit = async (event) => {
  event.preventDefault();
  if (task === "search") return ask();
  const items = await call(`items?${new URLSearchParams({ text: $("text").value })}`);
  $("choices").replaceChildren(...(items.length ? items.map((item) => row(item)) : [dim("No title holds that.")]));
};
$("login").onsubmit = (event) => {
  event.preventDefault();
  token = $("token").value;
  start();
};
addEventListener("unhandledrejection", (event) => {
  Object.assign($("problem"), { hidden: false, textContent: event.reason.message });
});
start();
