// The report's sortable tables and its histograms.

/**
 * @template Item
 * @typedef {object} Column
 * @property {string} heading
 * @property {(item: Item) => number|string|null|undefined} [value] What it is sorted by.
 * @property {(item: Item) => Node|string} cell
 */

const ROWS_AT_A_TIME = 200;

/**
 * @template Item
 * @param {Item[]} items
 * @param {Column<Item>[]} columns
 * @param {(item: Item) => void} open
 */
function sortableTable(items, columns, open) {
  const body = element('tbody', {});
  const more = button('Show more', showMore);
  let sorted = items;

  function showMore() {
    for (const item of sorted.slice(body.rows.length, body.rows.length + ROWS_AT_A_TIME)) {
      const cells = columns.map(column => element('td', {}, column.cell(item)));
      body.append(element('tr', {onclick: () => open(item)}, ...cells));
    }
    more.hidden = body.rows.length == sorted.length;
  }

  const headings = columns.map(({heading, value}, index) => {
    const cell = element('th', {scope: 'col'});
    cell.append(!value ? heading : button(heading, () => {
      // Names start from A, and figures from the largest.
      const before = cell.getAttribute('aria-sort');
      const ascending = before ? before == 'descending' : index == 0;
      for (const other of headings) other.removeAttribute('aria-sort');
      cell.setAttribute('aria-sort', ascending ? 'ascending' : 'descending');
      sorted = [...items].sort((a, b) => compare(value(a), value(b), ascending));
      body.replaceChildren();
      showMore();
    }));
    return cell;
  });
  showMore();
  const table = element('table', {}, element('thead', {}, element('tr', {}, ...headings)), body);
  return element('div', {className: 'scrolls'}, table, more);
}

/**
 * What is unknown comes last, either way.
 * @param {number|string|null|undefined} a
 * @param {number|string|null|undefined} b
 * @param {boolean} ascending
 */
function compare(a, b, ascending) {
  if (a == null || b == null) return Number(a == null) - Number(b == null);
  const order =
      typeof a == 'number' ? a - Number(b) : a.localeCompare(String(b), 'en', {numeric: true});
  return ascending ? order : -order;
}

/**
 * Merges a row's bins into at most `most` bars, on a logarithmic axis.
 * @param {[number, number][]} bins Each a bin's number and its count, in order.
 * @param {number} binsAnOctave
 * @param {number} most
 */
function barsOf(bins, binsAnOctave, most) {
  if (bins.length == 0) return [];
  const first = bins[0][0];
  const range = bins[bins.length - 1][0] - first + 1;
  const merged = Math.ceil(range / most);
  const edge = (/** @type {number} */ bar) => 2 ** ((first + bar * merged) / binsAnOctave);
  const bars = Array.from(
      {length: Math.ceil(range / merged)},
      (_, bar) => ({from: edge(bar), to: edge(bar + 1), times: 0}));
  for (const [bin, times] of bins) bars[Math.floor((bin - first) / merged)].times += times;
  return bars;
}

/**
 * @param {ReturnType<typeof barsOf>} bars
 * @param {string} colour
 */
function histogram(bars, colour) {
  const tallest = Math.max(...bars.map(bar => bar.times));
  return element('div', {className: 'histogram'}, ...bars.map(({from, to, times}) => {
    const bar =
        element('div', {title: `${count(times)} from ${duration(from)} to ${duration(to)}`});
    // One launch in a million still shows.
    bar.style.height = times > 0 ? `max(2px, ${100 * times / tallest}%)` : '0';
    bar.style.background = colour;
    return bar;
  }));
}
