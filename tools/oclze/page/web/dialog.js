// The dialog with a row's details. It has an entry in the history, so that Back closes it.

class DetailsDialog {
  constructor() {
    this.root = element('dialog', {});
    this.root.setAttribute('aria-labelledby', 'dialog-title');
    this.isGoingBack = false;

    // A selection of text that ends outside is a click there too, but it began inside.
    let wasPressedOutside = false;
    this.root.onpointerdown = event => {
      wasPressedOutside = event.target == this.root;
    };
    this.root.onclick = event => {
      if (wasPressedOutside && event.target == this.root) this.root.close();
    };
    this.root.onclose = () => {
      if (this.root.open || history.state != 'dialog') return;
      this.isGoingBack = true;
      history.back();
    };
    addEventListener('popstate', () => {
      // The dialog may have been opened again while the page was going back.
      if (this.isGoingBack && this.root.open) history.pushState('dialog', '');
      if (!this.isGoingBack) this.root.close();
      this.isGoingBack = false;
    });
  }

  /**
   * @param {string} title
   * @param {...(Node|string)} contents
   */
  open(title, ...contents) {
    const close = button('Close', () => this.root.close());
    this.root.replaceChildren(
        element('header', {}, element('h2', {id: 'dialog-title'}, title), close),
        element('div', {className: 'contents', tabIndex: 0}, ...contents));
    this.root.showModal();
    if (history.state != 'dialog') history.pushState('dialog', '');
  }
}
