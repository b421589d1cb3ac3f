// What both pages use. Text reaches the document only as text nodes, through element().
'use strict';

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node|string)} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
function button(label, onclick) {
  return element('button', {onclick}, label);
}

/** @param {string} text */
function hint(text) {
  return element('p', {className: 'hint'}, text);
}

/**
 * @param {string} title
 * @param {...(Node|string)} contents
 */
function section(title, ...contents) {
  return element('section', {}, element('h2', {}, title), ...contents);
}

/** @returns {any} */
function readData() {
  const holder = /** @type {HTMLElement} */ (document.getElementById('data'));
  holder.remove();
  return JSON.parse(holder.textContent ?? '');
}

/** @typedef {{label: string, value: string}} Fact */

/** @param {Fact[]} facts */
function factList(facts) {
  const item = (/** @type {Fact} */ fact) =>
      element('div', {}, element('dt', {}, fact.label), element('dd', {}, fact.value));
  return element('dl', {className: 'facts'}, ...facts.map(item));
}

/**
 * @param {number} amount
 * @param {number} step
 * @param {string[]} units
 * @param {number} digits
 */
function scaled(amount, step, units, digits) {
  let unit = 0;
  for (; amount >= step - 0.5 && unit + 1 < units.length; ++unit) amount /= step;
  const number = unit == 0 ? Math.round(amount) : Number(amount.toPrecision(Math.min(digits, 15)));
  return `${number} ${units[unit]}`;
}

/** @param {number} ns */
function duration(ns, digits = 3) {
  return scaled(ns, 1000, ['ns', '\u00b5s', 'ms', 's'], digits);
}

/** @param {number} size */
function bytes(size) {
  return scaled(size, 1024, ['B', 'KiB', 'MiB', 'GiB', 'TiB'], 3);
}

/** @param {number} number */
function count(number) {
  return number.toLocaleString('en');
}

/** @param {number} share */
function percent(share) {
  return `${(100 * share).toFixed(1)}%`;
}

// Without red beside green, which not everyone can tell apart.
const FIRST_COLOURS = ['#3d8fd1', '#e69f00', '#1fae85', '#cc69a7', '#d8c922', '#8672e0', '#e06a2b'];

/**
 * Later neighbours are far apart on the colour wheel.
 * @param {number} index
 */
function colourOf(index) {
  return FIRST_COLOURS[index] ?? `hsl(${(215 + index * 137.5) % 360} 62% 52%)`;
}

/** @param {string} colour */
function swatch(colour) {
  const square = element('span', {className: 'swatch'});
  square.style.background = colour;
  return square;
}

/**
 * The first position whose number is at least `least`.
 * @param {ArrayLike<number>} sorted
 * @param {number} least
 */
function lowerBound(sorted, least, from = 0) {
  let to = sorted.length;
  while (from < to) {
    const middle = (from + to) >>> 1;
    if (sorted[middle] < least) {
      from = middle + 1;
    } else {
      to = middle;
    }
  }
  return from;
}
