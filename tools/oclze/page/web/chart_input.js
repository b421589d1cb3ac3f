// What the mouse, a finger and the keys do to a chart.

/**
 * @param {LaneChart} chart
 * @param {MouseEvent} event
 * @returns {?Place}
 */
function placeUnder(chart, {offsetX, offsetY}) {
  const lane = Math.floor(chart.y.from + (offsetY - chart.top) / chart.height * chart.y.size);
  if (offsetX < chart.left || offsetY < chart.top || !chart.lanes[lane]) return null;
  const {starts, ends} = chart.lanes[lane];
  const pixel = chart.x.size / chart.width;
  const time = chart.x.from + (offsetX - chart.left) * pixel;
  // A slice that is thinner than the pointer can aim is found from beside it.
  for (const reach of [0, 2 * pixel]) {
    const slice = lowerBound(ends, time - reach);
    if (starts[slice] <= time + reach) return {lane, slice};
  }
  return null;
}

/**
 * Shows the tip beside the pointer, and wholly within the window.
 * @param {LaneChart} chart
 * @param {MouseEvent} event
 */
function showTip(chart, event) {
  const tip = chart.tip;
  const place = placeUnder(chart, event);
  tip.hidden = !place;
  if (!place) return;
  tip.textContent = chart.describe(place).join('\n');
  const {clientWidth, clientHeight} = document.documentElement;
  const {width, height} = tip.getBoundingClientRect();
  const below = event.clientY + 16;
  const top = below + height <= clientHeight ? below : event.clientY - 16 - height;
  tip.style.left = `${Math.max(Math.min(event.clientX + 12, clientWidth - width - 4), 0)}px`;
  tip.style.top = `${Math.max(top, 0)}px`;
}

/** @param {LaneChart} chart */
function listenToPointer(chart) {
  const canvas = chart.canvas;
  let dragged = 0;
  let isFinger = false;
  canvas.onwheel = event => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const factor = Math.exp(Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 50, 0.5));
    chart.zoom(chart.x, factor, (event.offsetX - chart.left) / chart.width);
  };
  canvas.onpointerdown = event => {
    canvas.setPointerCapture(event.pointerId);
    dragged = 0;
    isFinger = event.pointerType != 'mouse';
  };
  canvas.onpointermove = event => {
    if (event.buttons == 0) return showTip(chart, event);
    dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
    chart.move(-event.movementX / chart.width, -event.movementY / chart.height);
  };
  canvas.onpointerleave = () => chart.tip.hidden = true;
  addEventListener('scroll', () => chart.tip.hidden = true);
  canvas.onclick = event => {
    if (dragged >= (isFinger ? 12 : 4)) return;
    const place = placeUnder(chart, event);
    const before = chart.selected;
    chart.select(place);
    showTip(chart, event);
    // A finger cannot point, so its first tap only describes.
    const isAgain = place?.lane == before?.lane && place?.slice == before?.slice;
    if (place && chart.options.open && (!isFinger || isAgain)) chart.open(place);
  };
}

/**
 * Gives the slice that is nearest to a time, in the first lane from this one that has any.
 * @param {LaneChart} chart
 * @param {number} lane
 * @param {number} step
 * @param {number} time
 * @returns {?Place}
 */
function nearestSlice(chart, lane, step, time) {
  for (; chart.lanes[lane]; lane += step) {
    const {starts, ends} = chart.lanes[lane];
    if (starts.length == 0) continue;
    const next = Math.min(lowerBound(ends, time), ends.length - 1);
    return {lane, slice: next > 0 && time - ends[next - 1] < starts[next] - time ? next - 1 : next};
  }
  return null;
}

/**
 * Moves the selection by slices or by lanes. Without a selection, it takes the first slice in view.
 * @param {LaneChart} chart
 * @param {number} right
 * @param {number} down
 */
function moveSelection(chart, right, down) {
  const from = chart.selected ?? nearestSlice(chart, Math.floor(chart.y.from), 1, chart.x.from);
  if (!from) return;
  if (!chart.selected && Number.isFinite(right)) return chart.select(from);
  const {starts, ends} = chart.lanes[from.lane];
  if (down == 0) {
    const slice = Math.min(Math.max(from.slice + right, 0), starts.length - 1);
    return chart.select({lane: from.lane, slice});
  }
  const middle = (starts[from.slice] + ends[from.slice]) / 2;
  chart.select(nearestSlice(chart, from.lane + down, down, middle) ?? from);
}

/**
 * Zooms, and keeps the selection in its place.
 * @param {LaneChart} chart
 * @param {number} factor
 */
function zoomOnSelection(chart, factor) {
  const {selected, x} = chart;
  const at = selected ? (chart.lanes[selected.lane].starts[selected.slice] - x.from) / x.size : -1;
  chart.zoom(x, factor, at >= 0 && at <= 1 ? at : 0.5);
}

/** @param {LaneChart} chart */
function listenToKeys(chart) {
  const arrow = (/** @type {number} */ right, /** @type {number} */ down) =>
      (/** @type {boolean} */ shift) =>
          shift ? chart.move(0.2 * right, 0.2 * down) : moveSelection(chart, right, down);
  /** @type {Record<string, ((shift: boolean) => void)|undefined>} */
  const keys = {
    '+': () => zoomOnSelection(chart, 0.5),
    '=': () => zoomOnSelection(chart, 0.5),
    '-': () => zoomOnSelection(chart, 2),
    '0': () => chart.fit(),
    'ArrowLeft': arrow(-1, 0),
    'ArrowRight': arrow(1, 0),
    'ArrowUp': arrow(0, -1),
    'ArrowDown': arrow(0, 1),
    'Home': () => moveSelection(chart, -Infinity, 0),
    'End': () => moveSelection(chart, Infinity, 0),
    'Enter': () => chart.selected && chart.open(chart.selected),
    'Escape': () => chart.select(null),
  };
  chart.canvas.onkeydown = event => {
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : keys[event.key];
    if (action) event.preventDefault();
    action?.(event.shiftKey);
  };
}
