// The report's tables, which sort and filter.

/**
 * @template Item
 * @typedef {object} Column
 * @property {string} heading
 * @property {(item: Item) => number|string|null|undefined} [value] What it is sorted by.
 * @property {boolean} [isText] It is aligned to the left, and the filter looks in it.
 * @property {(item: Item) => Node|string} cell
 */

const ROWS_AT_A_TIME = 200;
const MOST_ROWS_WITHOUT_FILTER = 10;

/** @template Item */
class SortableTable {
  /**
   * @param {string} name
   * @param {Item[]} items
   * @param {Column<Item>[]} columns
   * @param {(item: Item) => void} [open] Makes the first cell a button.
   */
  constructor(name, items, columns, open) {
    this.items = items;
    this.columns = columns;
    this.open = open;
    this.sorted = items;
    this.matching = items;
    this.body = element('tbody', {onkeydown: event => this.moveFocus(event)});
    this.headings = columns.map(column => this.heading(column));
    const table = element(
        'table', {className: open ? 'opens' : ''},
        element('thead', {}, element('tr', {}, ...this.headings)), this.body);
    table.setAttribute('aria-label', name);
    this.scroller = element('div', {className: 'scrolls', tabIndex: open ? -1 : 0}, table);

    this.filter =
        element('input', {type: 'search', placeholder: 'Filter', oninput: () => this.refill()});
    this.filter.setAttribute('aria-label', `Filter ${name}`);
    this.status = element('span', {className: 'hint'});
    this.status.setAttribute('role', 'status');
    this.more = button('Show more', () => this.showMore());
    const tools = element('div', {className: 'tools'}, this.filter, this.status, this.more);
    this.root =
        element('div', {}, items.length > MOST_ROWS_WITHOUT_FILTER ? tools : '', this.scroller);
    this.refill();
  }

  /** @param {Column<Item>} column */
  heading({heading, value, isText}) {
    const cell = element('th', {scope: 'col', className: isText ? 'text' : ''});
    cell.append(!value ? heading : button(heading, () => {
      // Names start from A, and figures from the largest.
      const before = cell.getAttribute('aria-sort');
      const ascending = before ? before == 'descending' : Boolean(isText);
      for (const other of this.headings) other.removeAttribute('aria-sort');
      cell.setAttribute('aria-sort', ascending ? 'ascending' : 'descending');
      this.sorted = [...this.items].sort((a, b) => compare(value(a), value(b), ascending));
      this.refill();
    }));
    return cell;
  }

  refill() {
    const words = this.filter.value.toLowerCase().split(/\s+/);
    const texts = this.columns.filter(column => column.isText);
    this.matching = this.sorted.filter(item => {
      const text = texts.map(({value}) => value?.(item) ?? '').join(' ').toLowerCase();
      return words.every(word => text.includes(word));
    });
    this.body.replaceChildren();
    this.scroller.scrollTop = 0;
    this.showMore();
  }

  showMore() {
    const {body, matching, items} = this;
    for (const item of matching.slice(body.rows.length, body.rows.length + ROWS_AT_A_TIME))
      body.append(this.row(item));
    this.more.hidden = body.rows.length == matching.length;
    const among =
        matching.length == items.length ? '' : ` that match, among ${count(items.length)}`;
    this.status.textContent =
        `Showing ${count(body.rows.length)} of ${count(matching.length)}${among}`;
  }

  /** @param {Item} item */
  row(item) {
    const cells = this.columns.map(
        ({cell, isText}) => element('td', {className: isText ? 'text' : ''}, cell(item)));
    // The rows are one stop for the Tab key, and the arrow keys move between them.
    const tabIndex = this.body.rows.length == 0 ? 0 : -1;
    if (this.open) cells[0].append(element('button', {tabIndex}, ...cells[0].childNodes));
    return element('tr', {onclick: () => this.open?.(item)}, ...cells);
  }

  /** @param {KeyboardEvent} event */
  moveFocus(event) {
    const focused = /** @type {HTMLElement} */ (event.target);
    const from = focused.closest('tr')?.sectionRowIndex ?? 0;
    /** @type {Record<string, number|undefined>} */
    const targets =
        {ArrowUp: from - 1, ArrowDown: from + 1, Home: 0, End: this.body.rows.length - 1};
    const to = targets[event.key];
    if (to === undefined) return;
    event.preventDefault();
    if (to == this.body.rows.length) this.showMore();
    const next = this.body.rows[to]?.querySelector('button');
    if (!next) return;
    focused.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  }
}

/**
 * Gives a table under a title, or nothing if it has no rows. A column without a value is left out.
 * @template Item
 * @param {string} title
 * @param {Item[]} items
 * @param {Column<Item>[]} columns
 * @param {(item: Item) => void} [open]
 */
function tableSection(title, items, columns, open) {
  if (items.length == 0) return '';
  const used = columns.filter(({value}) => !value || items.some(item => value(item) != null));
  return section(title, new SortableTable(title, items, used, open).root);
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
