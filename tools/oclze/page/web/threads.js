// The page of `oclze threads --html`.

/**
 * @param {{about: {facts: Fact[], tick_ns: ?number, threads_a_key: number, tail: number,
 *                  peak_resident: number, resident: number[]},
 *          groups: LaneGroup[]}} data
 */
function showThreads({about, groups}) {
  const {tick_ns, threads_a_key} = about;
  const chart = new LaneChart({
    label: 'When each hardware thread ran',
    groups: groups.map(
        ({name, lanes}) => ({name, lanes: lanes.map(lane => inNanoseconds(lane, tick_ns ?? 1))})),
    time: (time, digits) =>
        tick_ns === null ? `${count(Math.round(time))} ticks` : duration(time, digits),
    colour: (_, position) => colourOf(position % FIRST_COLOURS.length),
    describe: key => `group ${Math.floor(key / threads_a_key)}, thread ${key % threads_a_key}`,
    strip: {name: 'Resident', values: about.resident, most: about.peak_resident},
    tail: {name: 'Tail', size: about.tail * (tick_ns ?? 1)},
  });
  const legend =
      'A lane is one slot of a unit. Its first thread has one colour, its second the next, ' +
      'and so on, which shows the waves.';
  const tail = about.tail == 0 ?
      'There is no tail.' :
      'The shaded end is the tail: all threads have started, and at most half of the peak remain.';
  document.title = 'oclze: hardware threads';
  document.body.append(
      element('h1', {}, 'Hardware threads'), factList(about.facts),
      section('When and where they ran', chart.root, hint(`${legend} ${tail}`)));
}

/**
 * So that the axis has round times, and not round numbers of ticks.
 * @param {number[]} lane
 * @param {number} tick_ns
 */
function inNanoseconds(lane, tick_ns) {
  return lane.map((number, index) => index % 3 == 2 ? number : number * tick_ns);
}

showThreads(readData());
