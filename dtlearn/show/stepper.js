// Turns the strip of frames just before each <dt-controls> into one frame with buttons.
// As a custom element it needs no ids, and starts afresh wherever a notebook or a slide puts it.
if (!customElements.get("dt-controls")) {
  customElements.define("dt-controls", class extends HTMLElement {
    connectedCallback() {
      this.frames = [...this.previousElementSibling.children];
      this.parentElement.tabIndex = 0;
      this.style.cssText = "display: flex; gap: 1em; align-items: center; max-width: 960px";
      this.innerHTML = '<button>◀</button><input type="range" min="0" style="flex: 1"><button>▶</button>';
      [this.back, this.slider, this.next] = this.children;
      this.slider.max = this.frames.length - 1;
      this.slider.oninput = () => this.show(this.slider.valueAsNumber);
      for (const [button, name, move] of [[this.back, "back", -1], [this.next, "next", 1]]) {
        button.title = button.ariaLabel = this.dataset[name];
        button.style.cssText = "font: inherit; padding: 0.1em 1em; cursor: pointer";
        button.onclick = () => this.show(this.at + move);
      }
      // The frames share one grid cell, so the buttons stay put when captions differ in length.
      this.previousElementSibling.style.cssText = "display: grid";
      this.show(this.at ?? 0);
      window.addEventListener("keydown", this, true); // first, or a slide show takes the key
    }

    disconnectedCallback() {
      window.removeEventListener("keydown", this, true);
    }

    show(at) {
      this.at = this.slider.value = Math.max(0, Math.min(at, this.frames.length - 1));
      this.frames.forEach((frame, i) => {
        frame.style.gridArea = "1 / 1";
        frame.style.opacity = Number(i === this.at);
        frame.inert = i !== this.at;
      });
    }

    // Arrow keys go to the stepper that was clicked, or to the one on the current slide or saved
    // page. At either end they pass on, so that a slide show can move to the next slide.
    handleEvent(event) {
      const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const stepper = this.parentElement;
      const focused = document.activeElement.closest(".dt-steps");
      const mine = this.closest(".reveal")
        ? this.closest("section").matches(".present") && !this.closest("section.past, section.future")
        : focused === stepper || (!focused && stepper.matches("body > :only-child"));
      if (move && mine && this.frames[this.at + move]) {
        event.preventDefault();
        event.stopImmediatePropagation();
        this.show(this.at + move);
      }
    }
  });
}
