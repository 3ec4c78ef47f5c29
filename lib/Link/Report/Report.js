// Draws the report. Names come from untrusted objects, so they are only ever
// given to the page as text.
//
//   blocks   kind, size, section, object, owner; then the next block's five
//   entries  [name, context, stack, declared, status, ...call chain]
//   pages    [tiles, overflows, used in region 0, used in region 1, code,
//             padding, folded, fetched ranges, packed blocks, packed entries]
//
// Names are indices. A page's packed blocks are each 1 + an index, or 0 and the
// address of the next where it does not follow the last.
"use strict";

const byId = id => document.getElementById(id);
const [diagnostics, allTiles, chip, names, blocks, entries, rawPages] =
  JSON.parse(byId("data").textContent);
const [target, ELEMENT, base0, base1, memoryEnd, limit0, limit1, size0, size1, reserved] = chip;
const REGIONS = [
  { base: base0, end: base1, limit: limit0, size: size0, row: ELEMENT },
  { base: base1, end: memoryEnd, limit: limit1, size: size1, row: 2 * ELEMENT },
];

// In the order of BlockKind.
const KINDS = [
  ["supervisor", "supervisor code"], ["worker", "worker code"], ["stack", "stack"],
  ["constant", "read-only data"], ["data", "data"], ["zeroed", "zeroed data"],
];
const OTHER_KEYS = [
  ["fetched", "closed to data by instruction fetch"], ["reserved", "reserved"],
  ["overflow", "does not fit"],
];
const MOST_OVERFLOW_ROWS = 13, MOST_TABLE_ROWS = 2000, TILES_IN_ROW = 64;

const hex = value => "0x" + value.toString(16);
const bytes = new Intl.NumberFormat("en").format;
const percent = share => (100 * share).toFixed(1) + "%";
const short = name => name.replace(/^__runCodelet_/, "");

function make(tag, properties = {}, children = []) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children) node.append(child);
  return node;
}

// The inverse of appendPacked in Report.cpp.
function* unpack(text) {
  let value = 0, scale = 1;
  for (const character of text.replaceAll("#", "\\")) {
    const digit = character.charCodeAt(0) - 63;
    value += digit % 32 * scale;
    scale *= 32;
    if (digit < 32) continue;
    yield value;
    value = 0, scale = 1;
  }
}

function* tilesIn(list) {
  for (const range of list ? list.split(",") : []) {
    const [first, last = first] = range.split("-").map(Number);
    for (let tile = first; tile <= last; ++tile) yield tile;
  }
}

function readPage([tiles, overflows, used0, used1, code, padding, folded, fetched, ...packed]) {
  const fullness = Math.max(code && code / size0, (used0 + used1) / (size0 + size1));
  return { tiles, overflows, used: [used0, used1], code, padding, folded, fetched, packed, fullness };
}

function readBlocks(page) {
  const list = [], numbers = unpack(page.packed[0]);
  let begin = 0;
  for (const id of numbers) {
    if (!id) {
      begin = numbers.next().value;
      continue;
    }
    const [kind, size, ...named] = blocks.slice(5 * id - 5, 5 * id);
    const [section, object, owner] = named.map(index => names[index]);
    const isCode = kind < 2, end = begin + size;
    const bad = size > 0 && end > (isCode ? limit0 : limit1);
    list.push({ kind, size, section, object, owner, begin, end, isCode, bad });
    begin = end;
  }
  return list;
}

function readEntries(page) {
  return [...unpack(page.packed[1])].map(id => {
    const [name, context, stack, declared, status, ...chain] = entries[id];
    return { name: short(names[name]), context, stack, declared, status, bad: status == "unknown",
             chain: chain.map(index => short(names[index])).join(" \u2192 ") };
  });
}

// Code is what overflows region 0, and anything else region 1.
function drawRegion(page, list, index) {
  const { base, end, limit, size, row: rowBytes } = REGIONS[index];
  const overflowsHere = block => block.bad && block.isCode == (index == 0);
  const reach = list.filter(overflowsHere).reduce((last, block) => Math.max(last, block.end), limit);
  const rows = [];
  for (let at = base; at < end || at < Math.min(reach, end + MOST_OVERFLOW_ROWS * rowBytes); at += rowBytes)
    rows.push(make("div", { className: at < end ? "free" : "" }));

  function paint(from, to, className, title) {
    for (let row = Math.max(0, Math.floor((from - base) / rowBytes)); row < rows.length; ++row) {
      const left = Math.max(from - base - row * rowBytes, 0);
      const right = Math.min(to - base - row * rowBytes, rowBytes);
      if (right <= left) break;
      const bar = rows[row].appendChild(make("b", { className, title }));
      bar.style.left = 100 * left / rowBytes + "%";
      bar.style.width = 100 * (right - left) / rowBytes + "%";
    }
  }
  for (const [className, ranges] of Object.entries({ fetched: page.fetched, reserved }))
    for (const [from, to] of ranges)
      paint(from, Math.min(to, end), className, `${className}: ${hex(from)} to ${hex(to)}`);
  list.forEach((block, position) => {
    const title = `${block.section} ${block.object}\n${bytes(block.size)} bytes at ${hex(block.begin)}`;
    paint(block.begin, Math.min(block.end, end, block.isCode ? limit0 : limit1),
          KINDS[block.kind][0] + (position % 2 ? " odd" : ""), title);
    if (overflowsHere(block)) paint(Math.max(block.begin, limit), block.end, "overflow", title);
  });

  const used = page.used[index];
  const heading = `Region ${index}: ${bytes(used)} of ${bytes(size)} bytes` +
    (reach > limit ? `, ${bytes(reach - limit)} over` : ` (${percent(used && used / size)})`);
  return make("div", { id: "region" + index }, [
    make("h3", { className: reach > limit ? "bad" : "" }, [heading]),
    ...rows.map((row, i) => make("div", { className: "element" }, [hex(base + i * rowBytes), row])),
  ]);
}

// A column is [heading, key, style], where a style is "name", "word", or a
// function that formats a number. A table keeps its order from tile to tile.
function drawTable(id, items, columns, firstSortedBy) {
  const table = byId(id), filter = byId("filter").value.toLowerCase();
  const { sortBy, descending } = table.order ?? { sortBy: firstSortedBy, descending: true };
  const key = item => item[columns[sortBy][1]] ?? Infinity;
  const shown = items
    .filter(item => columns.some(([, field, style]) => style == "name" && item[field].toLowerCase().includes(filter)))
    .sort((a, b) => ((key(a) > key(b)) - (key(a) < key(b))) * (descending ? -1 : 1));

  const classOf = style => typeof style == "string" ? style : "number";
  const headings = columns.map(([heading, , style], index) => {
    function onclick() {
      table.order = { sortBy: index, descending: index == sortBy ? !descending : classOf(style) == "number" };
      drawTable(id, items, columns);
      table.rows[0].cells[index].firstChild.focus();
    }
    const cell = make("th", { className: classOf(style) }, [make("button", { onclick }, [heading])]);
    if (index == sortBy) cell.setAttribute("aria-sort", descending ? "descending" : "ascending");
    return cell;
  });
  const rows = shown.slice(0, MOST_TABLE_ROWS).map(item => make("tr", { className: item.bad ? "bad" : "" },
    columns.map(([, field, style]) => make("td", { className: classOf(style) },
      [typeof style == "string" ? item[field] : style(item[field])]))));
  if (rows.length < shown.length)
    rows.push(make("tr", {}, [make("td", { colSpan: columns.length },
      [`${bytes(shown.length - rows.length)} more; sort or filter to see them`])]));
  table.replaceChildren(make("thead", {}, [make("tr", {}, headings)]), make("tbody", {}, rows));
}

function drawTotals(id, heading, list, nameOf) {
  const totals = new Map();
  for (const block of list) {
    const name = block.object ? nameOf(block) : "(stacks)";
    if (!totals.has(name)) totals.set(name, { name, code: 0, data: 0, total: 0 });
    const row = totals.get(name);
    row[block.isCode ? "code" : "data"] += block.size;
    row.total += block.size;
  }
  drawTable(id, [...totals.values()], [
    [heading, "name", "name"], ["Code", "code", bytes], ["Data", "data", bytes], ["Total", "total", bytes],
  ], 3);
}

function drawTables(list, stacks) {
  drawTotals("codelets", "Codelet", list, block => short(block.owner) || "(shared or unreached)");
  drawTotals("objects", "Object", list, block => block.object);
  drawTable("sections", list.map(block => ({ ...block, kind: KINDS[block.kind][1] })), [
    ["Section", "section", "name"], ["Object", "object", "name"], ["Kind", "kind", "word"],
    ["Address", "begin", hex], ["Bytes", "size", bytes],
  ], 4);
  drawTable("stacks", stacks, [
    ["Entry", "name", "name"], ["Context", "context", "word"],
    ["Stack", "stack", size => size === null ? "unknown" : bytes(size)],
    ["Declared", "declared", size => size === null ? "none" : bytes(size)],
    ["Verdict", "status", "word"], ["Deepest call chain", "chain", "name"],
  ], 2);
}

function drawPage(page, title) {
  const list = readBlocks(page), stacks = readEntries(page);
  const total = wanted => bytes(list.reduce((sum, block) => sum + wanted(block.kind) * block.size, 0));
  byId("title").textContent = `${title} (${target})`;
  byId("totals").textContent =
    `Bytes of code: ${bytes(page.code)}, data: ${total(kind => kind > 2)}, ` +
    `stacks: ${total(kind => kind == 2)}, padding: ${bytes(page.padding)}, ` +
    `saved by folding: ${bytes(page.folded)}. A row is an element, or in region 1 an interleaved pair.`;
  byId("regions").replaceChildren(drawRegion(page, list, 0), drawRegion(page, list, 1));
  (byId("filter").oninput = () => drawTables(list, stacks))();
}

// `pageOf` lacks the tiles that had an error before layout.
function drawHeatMap(pages, pageOf) {
  const shares = pages.filter(page => !page.overflows).map(page => page.fullness).sort((a, b) => a - b);
  const most = shares.at(-1) ?? 1, least = shares[0] < most ? shares[0] : 0;
  byId("least").textContent = percent(least);
  byId("most").textContent = percent(most);

  let row, count = 0, overflowing = 0;
  for (const tile of tilesIn(allTiles)) {
    const column = tile % TILES_IN_ROW, page = pageOf.get(tile);
    if (row?.first !== tile - column)
      row = byId("heat").appendChild(make("div", { first: tile - column }, [String(tile - column)]));
    const state = !page ? "not linked" : page.overflows ? "does not fit" : percent(page.fullness);
    const cell = row.appendChild(make("a", { title: `Tile ${tile}: ${state}` }));
    if (row.childElementCount != column + 1) cell.style.gridColumn = column + 2;
    if (page) cell.href = "#" + tile;
    if (!page || page.overflows) cell.className = page ? "overflow" : "unlinked";
    else cell.style.background = `hsl(212 70% ${92 - 65 * (page.fullness - least) / (most - least)}%)`;
    ++count;
    overflowing += page?.overflows > 0;
  }
  byId("chip-title").textContent = `Fullness of ${bytes(count)} ${count == 1 ? "tile" : "tiles"}` +
    (overflowing ? `; too full: ${bytes(overflowing)}` : "") +
    (count > pageOf.size ? `; not linked: ${bytes(count - pageOf.size)}` : "");
}

function drawChip(pages) {
  const pageOf = new Map(pages.flatMap(page => [...tilesIn(page.tiles)].map(tile => [tile, page])));
  const worst = pages.reduce((a, b) => (b.overflows - a.overflows || b.fullness - a.fullness) > 0 ? b : a);
  drawHeatMap(pages, pageOf);
  byId("chip").hidden = false;
  (window.onhashchange = () => {
    const wanted = parseInt(location.hash.slice(1));
    const tile = pageOf.has(wanted) ? wanted : parseInt(worst.tiles);
    document.querySelector("#heat [aria-current]")?.removeAttribute("aria-current");
    document.querySelector(`#heat [href="#${tile}"]`).setAttribute("aria-current", "true");
    drawPage(pageOf.get(tile), `Tile ${tile}`);
  })();
}

Object.assign(byId("messages"), { textContent: diagnostics, hidden: !diagnostics });
for (const [className, label] of [...KINDS, ...OTHER_KEYS])
  byId("legend").append(make("span", { className: "key" }, [make("i", { className }), " " + label]), " ");
if (allTiles) drawChip(rawPages.map(readPage));
else drawPage(readPage(rawPages[0]), "Memory");
