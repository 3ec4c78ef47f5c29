// Draws the report. Names come from untrusted objects, so they are only ever
// given to the page as text.
//
//   data    [diagnostics, records, pages]
//   page    [tiles, memory, used in region 0, used in region 1,
//            [block, address, ...], [entry, ...]]
//   block   [kind, size, section, object, owner]
//   entry   [name, context, stack, declared, status, ...call chain]
//
// A page refers to its memory, blocks and entries by their indices in records.
"use strict";

const byId = id => document.getElementById(id);
const [diagnostics, records, rawPages] = JSON.parse(byId("data").textContent);

// In the order of BlockKind.
const KINDS = [
  ["supervisor", "supervisor code"], ["worker", "worker code"], ["stack", "stack"],
  ["constant", "read-only data"], ["data", "data"], ["zeroed", "zeroed data"],
];
const OTHER_KEYS = [
  ["fetched", "closed to data by instruction fetch"], ["reserved", "reserved"],
  ["overflow", "does not fit"],
];
const MOST_OVERFLOW_ROWS = 13;

const hex = value => "0x" + value.toString(16);
const bytes = value => value.toLocaleString("en");
const percent = share => (100 * share).toFixed(1) + "%";
const sum = blocks => blocks.reduce((total, block) => total + block.size, 0);

function make(tag, properties = {}, children = []) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children) node.append(child);
  return node;
}

function readPage([tiles, memoryId, used0, used1, placed, entries]) {
  const memory = records[memoryId];
  const blocks = [];
  for (let i = 0; i < placed.length; i += 2) {
    const [kind, size, section, object, owner] = records[placed[i]];
    const begin = placed[i + 1], isCode = kind < 2;
    const overflows = begin + size > memory.limits[isCode ? 0 : 1];
    blocks.push({ kind, size, section, object, owner, begin, isCode, overflows });
  }
  return { tiles, memory, used: [used0, used1], blocks, entries: entries.map(id => records[id]) };
}

function fullness({ memory, used, blocks }) {
  return Math.max(sum(blocks.filter(block => block.isCode)) / memory.size[0],
                  (used[0] + used[1]) / (memory.size[0] + memory.size[1]));
}

// One row for each memory element, all on one scale.
function drawRegion(page, region) {
  const { bounds, element, limits, reserved, fetched, size } = page.memory;
  const [base, end] = bounds.slice(region), limit = limits[region];
  const blocks = page.blocks.filter(block => block.isCode ? region == 0 : region == 1 || block.begin < end);
  const reach = blocks.reduce((last, block) => block.overflows && block.isCode == (region == 0)
    ? Math.max(last, block.begin + block.size) : last, limit);
  const rows = [];
  for (let at = base; at < Math.min(Math.max(end, reach), end + MOST_OVERFLOW_ROWS * element); at += element)
    rows.push(make("div", { className: at < end ? "free" : "" }));

  function paint(from, to, className, title) {
    for (let row = Math.max(0, Math.floor((from - base) / element)); row < rows.length; ++row) {
      const left = Math.max(from - base - row * element, 0);
      const right = Math.min(to - base - row * element, element);
      if (right <= left) break;
      const bar = rows[row].appendChild(make("b", { className, title }));
      bar.style.left = 100 * left / element + "%";
      bar.style.width = 100 * (right - left) / element + "%";
    }
  }
  for (const [className, ranges] of Object.entries({ fetched, reserved }))
    for (const [from, to] of ranges)
      paint(from, Math.min(to, end), className, `${className}: ${hex(from)} to ${hex(to)}`);
  blocks.forEach((block, index) => {
    const to = block.begin + block.size;
    const title = `${block.section} ${block.object}\n${bytes(block.size)} bytes at ${hex(block.begin)}`;
    paint(block.begin, Math.min(to, limit), KINDS[block.kind][0] + (index % 2 ? " odd" : ""), title);
    if (block.isCode == (region == 0)) paint(Math.max(block.begin, limit), to, "overflow", title);
  });

  const used = page.used[region];
  const heading = `Region ${region}: ${bytes(used)} of ${bytes(size[region])} bytes` +
    (reach > limit ? `, overflowing by ${bytes(reach - limit)}` : ` (${percent(used && used / size[region])})`);
  return make("div", { id: "region" + region }, [
    make("h3", { className: reach > limit ? "bad" : "" }, [heading]),
    ...rows.map((row, i) => make("div", { className: "element" }, [hex(base + i * element), row])),
  ]);
}

// A column is [heading, value, style], where a style is "name", "word", or a
// function that formats a number.
function drawTable(table, items, columns, sortBy, descending = true) {
  const value = columns[sortBy][1];
  const key = item => value(item) ?? Infinity;
  const sorted = [...items].sort((a, b) => ((key(a) > key(b)) - (key(a) < key(b))) * (descending ? -1 : 1));
  const classOf = style => typeof style == "string" ? style : "number";
  const headings = columns.map(([heading, , style], index) => {
    function onclick() {
      drawTable(table, items, columns, index, index == sortBy ? !descending : classOf(style) == "number");
      table.rows[0].cells[index].firstChild.focus();
    }
    const cell = make("th", { className: classOf(style) }, [make("button", { onclick }, [heading])]);
    if (index == sortBy) cell.setAttribute("aria-sort", descending ? "descending" : "ascending");
    return cell;
  });
  const rows = sorted.map(item => make("tr", { className: item.overflows ? "bad" : "" },
    columns.map(([, get, style]) => make("td", { className: classOf(style) },
      [typeof style == "string" ? get(item) : style(get(item))]))));
  table.replaceChildren(make("thead", {}, [make("tr", {}, headings)]), make("tbody", {}, rows));
}

function drawTotals(id, heading, blocks, nameOf) {
  const totals = new Map();
  for (const block of blocks) {
    const name = block.object ? nameOf(block) : "(stacks)";
    if (!totals.has(name)) totals.set(name, { name, code: 0, data: 0 });
    totals.get(name)[block.isCode ? "code" : "data"] += block.size;
  }
  drawTable(byId(id), [...totals.values()], [
    [heading, row => row.name, "name"], ["Code", row => row.code, bytes],
    ["Data", row => row.data, bytes], ["Total", row => row.code + row.data, bytes],
  ], 3);
}

function drawPage(page, tile) {
  byId("title").textContent = (page.tiles ? `Tile ${tile}` : "Memory") + ` (${page.memory.target})`;
  byId("regions").replaceChildren(drawRegion(page, 0), drawRegion(page, 1));
  drawTotals("codelets", "Codelet", page.blocks, block => block.owner || "(shared or unreached)");
  drawTotals("objects", "Object", page.blocks, block => block.object);
  drawTable(byId("sections"), page.blocks, [
    ["Section", block => block.section, "name"], ["Object", block => block.object, "name"],
    ["Kind", block => KINDS[block.kind][1], "word"], ["Address", block => block.begin, hex],
    ["Bytes", block => block.size, bytes],
  ], 4);
  drawTable(byId("stacks"), page.entries, [
    ["Entry", entry => entry[0], "name"], ["Context", entry => entry[1], "word"],
    ["Stack", entry => entry[2], size => size === null ? "unknown" : bytes(size)],
    ["Declared", entry => entry[3], size => size === null ? "none" : bytes(size)],
    ["Verdict", entry => entry[4], "word"],
    ["Deepest call chain", entry => entry.slice(5).join(" \u2192 "), "name"],
  ], 2);
}

// Returns each tile's page and cell, by tile number.
function drawHeatMap(pages) {
  const tiles = [];
  for (const page of pages.filter(page => page.tiles)) {
    const share = fullness(page), overflows = page.blocks.some(block => block.overflows);
    for (const range of page.tiles.split(",")) {
      const [first, last = first] = range.split("-").map(Number);
      for (let tile = first; tile <= last; ++tile) {
        const title = `Tile ${tile}: ${overflows ? "does not fit" : percent(share)}`;
        const cell = make("a", { href: "#" + tile, title, className: overflows ? "overflow" : "" });
        if (!overflows) cell.style.background = `hsl(212 70% ${95 - 70 * share}%)`;
        tiles[tile] = { page, cell, tile, badness: overflows ? Infinity : share };
      }
    }
  }
  tiles.forEach(({ cell }) => byId("heat").append(cell));
  return tiles;
}

const pages = rawPages.map(readPage);
const tiles = drawHeatMap(pages);

// Opens the tile in the address, or else the fullest.
function openTile() {
  const chosen = tiles[location.hash.slice(1)]?.page ? tiles[location.hash.slice(1)]
    : tiles.reduce((worst, each) => each.badness > worst.badness ? each : worst);
  document.querySelector("#heat [aria-current]")?.removeAttribute("aria-current");
  chosen.cell.setAttribute("aria-current", "true");
  drawPage(chosen.page, chosen.tile);
}

Object.assign(byId("messages"), { textContent: diagnostics, hidden: !diagnostics });
for (const [className, label] of [...KINDS, ...OTHER_KEYS])
  byId("legend").append(make("span", { className: "key" }, [make("i", { className }), " " + label]), " ");
if (tiles.length) {
  byId("chip").hidden = false;
  addEventListener("hashchange", openTile);
  openTile();
} else {
  drawPage(pages[0]);
}
