// A kernel's source beside its instructions. Choosing a line on one side shows it on the other.

/**
 * @typedef {object} LineUse
 * @property {number} instructions
 * @property {number} spills
 * @property {number} fills
 * @property {number} live_registers
 * @property {boolean} peak
 */

/**
 * @typedef {object} Linked
 * @property {LineUse[]} lines
 * @property {[string, number, string, ?number][]} source A file, a number, a text, an index of
 * `lines`.
 * @property {?string} other_asm The code with line tables, if it is not the kernel's.
 * @property {number[]} line_of An index of `lines` for each instruction.
 * @property {number[]} live
 * @property {number[]} spilling The instructions that are spills or fills.
 */

class LinkedPanes {
  /**
   * @param {Dumped} kernel
   * @param {Linked} linked
   */
  constructor(kernel, linked) {
    this.linked = linked;
    this.registers = kernel.grf ?? 128;
    /** @type {HTMLElement[][]} The rows of both panes, for each index of `lines`. */
    this.rowsOfLine = linked.lines.map(() => []);
    /** @type {Map<number, HTMLElement>} */
    this.sourceRows = new Map();
    /** @type {HTMLElement[]} */
    this.codeRows = [];
    this.current = -1;
    this.source = element('div', {className: 'pane source', tabIndex: 0});
    this.code = element('div', {className: 'pane code', tabIndex: 0});
    this.addSource();
    this.addCode(linked.other_asm ?? kernel.asm ?? '');
  }

  /** @param {?number} live */
  gauge(live) {
    const gauge = element('span', {className: 'live'}, `${live ?? ''}`);
    gauge.style.setProperty('--share', percent(Math.min((live ?? 0) / this.registers, 1)));
    return gauge;
  }

  /** @param {(Node|string)[]} figures */
  static cells(figures) {
    return figures.map(figure => element('span', {className: 'figure'}, figure));
  }

  addSource() {
    let lastFile;
    for (const [file, number, text, index] of this.linked.source) {
      if (file != lastFile) {
        this.source.append(element(
            'div', {className: 'heading'}, element('span', {className: 'live'}, 'Live'),
            ...LinkedPanes.cells(['Instr.', 'Spills', 'Fills', 'Line']), file));
      }
      lastFile = file;
      const use = index === null ? null : this.linked.lines[index];
      const counts = [use?.instructions, use?.spills, use?.fills, number].map(n => `${n || ''}`);
      const row = element(
          use ? 'button' : 'div', {className: use?.peak ? 'peak' : ''},
          this.gauge(use?.live_registers ?? null), ...LinkedPanes.cells(counts), text);
      this.source.append(row);
      if (index === null) continue;
      row.onclick = () => this.showNext(step => this.startsRunOf(step, index));
      this.rowsOfLine[index].push(row);
      this.sourceRows.set(index, row);
    }
  }

  /** @param {string} assembly */
  addCode(assembly) {
    const spilling = new Set(this.linked.spilling);
    for (const text of assembly.trimEnd().split('\n')) {
      const step = this.codeRows.length;
      const isInstruction = !/^[L[]/.test(text) && step < this.linked.live.length;
      const row = element(
          'div', {className: isInstruction && spilling.has(step) ? 'spilling' : ''},
          this.gauge(isInstruction ? this.linked.live[step] : null), text.replace(/ {2,}/g, '  '));
      this.code.append(row);
      if (!isInstruction) continue;
      row.onclick = () => this.show(step);
      this.rowsOfLine[this.linked.line_of[step]].push(row);
      this.codeRows.push(row);
    }
  }

  /**
   * @param {number} step
   * @param {number} line
   */
  startsRunOf(step, line) {
    return this.linked.line_of[step] == line && this.linked.line_of[step - 1] != line;
  }

  /**
   * Goes to the next instruction that fits, and starts again after the last.
   * @param {(step: number) => boolean} fits
   */
  showNext(fits) {
    for (let ahead = 1; ahead <= this.codeRows.length; ++ahead) {
      const step = (this.current + ahead) % this.codeRows.length;
      if (fits(step)) return this.show(step);
    }
  }

  /** @param {number} step */
  show(step) {
    for (const row of this.rowsOfLine[this.linked.line_of[this.current]] ?? [])
      row.classList.remove('chosen');
    this.current = step;
    const line = this.linked.line_of[step];
    for (const row of this.rowsOfLine[line]) row.classList.add('chosen');
    LinkedPanes.reveal(this.code, this.codeRows[step]);
    LinkedPanes.reveal(this.source, this.sourceRows.get(line));
  }

  /**
   * @param {HTMLElement} pane
   * @param {HTMLElement|undefined} row
   */
  static reveal(pane, row) {
    if (!row) return;
    const fromTop = row.offsetTop - pane.scrollTop;
    if (fromTop < row.offsetHeight || fromTop > pane.clientHeight - row.offsetHeight)
      pane.scrollTop = row.offsetTop - pane.clientHeight / 3;
  }

  contents() {
    const {lines, line_of, live, spilling, other_asm} = this.linked;
    const peak = lines.findIndex(line => line.peak);
    const most = lines[peak]?.live_registers;
    const spills = new Set(spilling);
    const tools = element(
        'div', {className: 'tools'},
        button(
            `Peak: ${most} of ${this.registers} registers`,
            () => this.showNext(step => line_of[step] == peak && live[step] == most)),
        spills.size > 0 ?
            button('Next spill or fill', () => this.showNext(step => spills.has(step))) :
            '');
    return [
      hint(
          other_asm === null ?
              'The counts are static. The bars show live registers.' :
              'Compiled again with line tables, the kernel has other code. This is that code.'),
      tools, element('div', {className: 'linked'}, this.source, this.code)
    ];
  }
}

/**
 * Its rows are made only once it is opened.
 * @param {Dumped} kernel
 * @param {Linked} linked
 * @param {boolean} open
 */
function linkedCode(kernel, linked, open) {
  const details = element('details', {open}, element('summary', {}, 'Source and instructions'));
  const fill = () => {
    if (details.open && details.childElementCount == 1)
      details.append(...new LinkedPanes(kernel, linked).contents());
  };
  details.ontoggle = fill;
  fill();
  return details;
}
