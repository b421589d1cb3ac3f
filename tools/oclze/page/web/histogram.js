// The histograms of a row's durations.

/**
 * Merges a row's bins into at most `most` bars, on a logarithmic axis.
 * @param {[number, number][]} bins Each a bin's number and its count, in order.
 * @param {number} binsAnOctave
 * @param {number} most
 * @param {[number, number]} extremes The shortest and the longest duration, at which the axis ends.
 */
function barsOf(bins, binsAnOctave, most, [shortest, longest]) {
  if (bins.length == 0) return [];
  const first = bins[0][0];
  const range = bins[bins.length - 1][0] - first + 1;
  const merged = Math.ceil(range / most);
  const edge = (/** @type {number} */ bar) => bar * merged >= range ? longest :
      bar == 0                                                      ? shortest :
                 2 ** ((first + bar * merged) / binsAnOctave);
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
