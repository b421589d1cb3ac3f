// The chart of both pages: slices of time in lanes, and lanes in groups. This file has what is in
// view and what is selected.

/** @typedef {{name: string, lanes: number[][]}} LaneGroup As page/lanes.hpp writes it. */

/**
 * @typedef {object} ChartOptions
 * @property {string} label Names the chart for a screen reader.
 * @property {LaneGroup[]} groups
 * @property {number} [span] The time to show, if it goes on after the last slice.
 * @property {(time: number, digits?: number) => string} time
 * @property {(key: number, position: number) => string} colour Also given the place in its lane.
 * @property {(key: number) => string} describe
 * @property {(key: number) => void} [open]
 * @property {{name: string, values: number[], most: number}} [strip] A curve over the whole span.
 * @property {{name: string, size: number}} [tail] The end of the span, which is marked.
 */

/** @typedef {{lane: number, slice: number}} Place */

class Lane {
  /**
   * @param {string} name
   * @param {number[]} numbers
   */
  constructor(name, numbers) {
    const size = numbers.length / 3;
    this.name = name;
    this.starts = new Float64Array(size);
    this.ends = new Float64Array(size);
    this.keys = new Float64Array(size);
    /** The sum of the lengths of the slices before each. */
    this.busy = new Float64Array(size + 1);
    for (let i = 0, time = 0; i < size; ++i) {
      this.starts[i] = time += numbers[3 * i];
      this.ends[i] = time += numbers[3 * i + 1];
      this.keys[i] = numbers[3 * i + 2];
      this.busy[i + 1] = this.busy[i] + numbers[3 * i + 1];
    }
  }
}

const AXIS_HEIGHT = 22;
const STRIP_HEIGHT = 64;
const USUAL_LANE_HEIGHT = 22;
const TEXT_HEIGHT = 13;

class LaneChart {
  /** @param {ChartOptions} options */
  constructor(options) {
    this.options = options;
    /** @type {Lane[]} */
    this.lanes = [];
    this.groups = options.groups.map(({name, lanes}) => {
      const first = this.lanes.length;
      for (const numbers of lanes) {
        const lane = lanes.length > 1 ? `${name}, lane ${this.lanes.length - first}` : name;
        this.lanes.push(new Lane(lane, numbers));
      }
      return {name, first, end: this.lanes.length};
    });
    this.span = this.lanes.reduce(
        (last, {ends}) => Math.max(last, ends[ends.length - 1] ?? 0), options.span || 1);
    this.top = AXIS_HEIGHT + (options.strip ? STRIP_HEIGHT : 0);
    this.height = Math.min(this.lanes.length * USUAL_LANE_HEIGHT, 660);
    this.left = 0;
    this.width = 1;
    // What is in view: from a time, and from a lane.
    this.x = {from: 0, size: this.span};
    this.y = {from: 0, size: this.lanes.length};

    /** @type {?Place} */
    this.selected = null;

    this.canvas = element('canvas', {tabIndex: 0});
    this.canvas.setAttribute('role', 'application');
    this.canvas.setAttribute('aria-label', `${options.label}. ${this.hint()}`);
    this.canvas.style.height = `${this.top + this.height}px`;
    this.tip = element('div', {className: 'tip', hidden: true});
    this.shown = element('output', {});
    this.selection = element('p', {className: 'selection'});
    this.selection.setAttribute('role', 'status');
    this.root = element(
        'div', {className: 'chart'}, this.tools(), this.canvas, this.selection, hint(this.hint()),
        this.tip);
    this.frame = 0;
    listenToPointer(this);
    listenToKeys(this);
    new ResizeObserver(() => this.changed()).observe(this.canvas);
    matchMedia('(prefers-color-scheme: dark)').onchange = () => this.changed();
  }

  hint() {
    const opens = this.options.open ? 'Enter opens, ' : '';
    return `The arrow keys, Home and End select, ${opens}+ and - zoom, 0 fits, and Shift with an ` +
        'arrow moves. Ctrl with the wheel zooms, and dragging moves.';
  }

  tools() {
    const buttons = [
      button('Zoom in', () => this.zoom(this.x, 0.5)),
      button('Zoom out', () => this.zoom(this.x, 2))
    ];
    if (this.height < this.lanes.length * USUAL_LANE_HEIGHT) {
      buttons.push(
          button('Taller', () => this.zoom(this.y, 0.25, 0)),
          button('Shorter', () => this.zoom(this.y, 4, 0)));
    }
    buttons.push(button('Fit', () => this.fit()));
    return element('div', {className: 'tools'}, ...buttons, this.shown);
  }

  /**
   * @param {{from: number, size: number}} axis
   * @param {number} factor
   * @param {number} anchor The share of the view that stays where it is.
   */
  zoom(axis, factor, anchor = 0.5) {
    const [least, most] =
        axis == this.x ? [10, this.span] : [this.height / USUAL_LANE_HEIGHT, this.lanes.length];
    const size = Math.min(Math.max(axis.size * factor, least), most);
    axis.from += (axis.size - size) * anchor;
    axis.size = size;
    this.move(0, 0);
  }

  /**
   * By shares of the view.
   * @param {number} right
   * @param {number} down
   */
  move(right, down) {
    const {x, y} = this;
    x.from = Math.max(0, Math.min(x.from + right * x.size, this.span - x.size));
    y.from = Math.max(0, Math.min(y.from + down * y.size, this.lanes.length - y.size));
    this.changed();
  }

  fit() {
    this.zoom(this.x, Infinity);
    this.zoom(this.y, Infinity);
  }

  changed() {
    this.tip.hidden = true;
    // A finger scrolls the page, unless there are lanes to move to.
    this.canvas.style.touchAction = this.y.size < this.lanes.length ? 'none' : 'pan-y';
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => new ChartDrawing(this).draw());
  }

  /**
   * Selects a slice, and brings it into view.
   * @param {?Place} place
   */
  select(place) {
    this.selected = place;
    this.selection.textContent = place ? this.describe(place).join('; ') : '';
    if (place) {
      const {x, y} = this;
      const {starts, ends} = this.lanes[place.lane];
      if (ends[place.slice] < x.from || starts[place.slice] > x.from + x.size)
        x.from = starts[place.slice] - x.size / 2;
      y.from = Math.min(Math.max(y.from, place.lane + 1 - y.size), place.lane);
    }
    this.move(0, 0);
  }

  /** @param {Place} place */
  describe({lane, slice}) {
    const {name, starts, ends, keys} = this.lanes[lane];
    const {time, describe} = this.options;
    const when = `${time(ends[slice] - starts[slice])}, from ${time(starts[slice], 6)}`;
    return [describe(keys[slice]).slice(0, 500), when, name];
  }

  /** @param {Place} place */
  open({lane, slice}) {
    this.tip.hidden = true;
    this.options.open?.(this.lanes[lane].keys[slice]);
  }

  /** @param {number} time */
  xOf(time) {
    return this.left + (time - this.x.from) / this.x.size * this.width;
  }

  /** @param {number} lane */
  yOf(lane) {
    return Math.round(this.top + (lane - this.y.from) / this.y.size * this.height);
  }
}
