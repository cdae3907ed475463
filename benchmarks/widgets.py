"""Time every widget in a real browser, beside `ipywidgets.interact` redrawing the same figure.

    python benchmarks/widgets.py [NAME ...]        needs the `test` extra and Chromium

The clock runs inside the page, in JupyterLab, from the key press or click until the new picture
has loaded (or, with no picture, until the new sentence is there). The baseline computes the same
views and draws the same figure through pyplot, in an `interact` with a slider.
"""

import gc
import sys
import tempfile
from pathlib import Path
from statistics import median

import psutil

import gamekit as gk
from gamekit.course.demos import demo_names

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser.lab_harness import chromium, open_lesson, running_lab
from support.scratch_course import write_notebook

MOVES = 15

WIDGET = """
import gamekit as gk
panel, states = gk.widgets.{name}(), []
for control in panel.controls.values():
    control.observe(lambda _: states.append(panel.values), "value")
panel
"""
BASELINE = """
import ipywidgets, matplotlib.pyplot as plt
@ipywidgets.interact(step=(0, 100))
def redraw(step=50):
    picture = panel.view(**(states or [panel.values])[step % max(len(states), 1)]).picture
    if picture:
        figure = plt.figure(figsize=picture.size)
        picture.still(figure)
        picture.moving and picture.moving(figure)
        plt.show()
"""

# Moves a control again and again. Returns each delay, and every height that the picture's top edge,
# the picture and the whole widget had in any frame that the browser drew.
TIME_MOVES = """async (root, moves) => {
    const find = (s) => [...root.querySelectorAll(s)].filter(n => n.offsetParent && !n.disabled);
    const move = (n) => {
        const [first] = find('.noUi-handle, input[type=text], button')
            .filter(n => !n.matches('input') || /^-?\\d+$/.test(n.value));
        const slider = first.matches('.noUi-handle') && first;
        const box = first.matches('input') && first;
        if (slider) {
            const atEnd = slider.ariaValueNow === slider.ariaValueMax;
            const right = (n % 2 === 0) !== (root.flipped ??= atEnd);
            const key = right ? 'ArrowRight' : 'ArrowLeft';
            slider.dispatchEvent(new KeyboardEvent('keydown', {key}));
        } else if (box) {
            box.value = box.value.replace(/\\d/, 2 + n % 2);
            box.dispatchEvent(new Event('input', {bubbles: true}));
        } else {
            const buttons = find('button');
            const restart = buttons.find(b => /again|New game/.test(b.textContent));
            (n % 2 && restart || buttons[0]).click();
        }
    };
    const shapes = new Set(), times = [];
    let watching = true;
    (function watch() {
        const image = find('img')[0];
        shapes.add([image?.offsetTop, image?.offsetHeight, root.offsetHeight].join());
        if (watching) requestAnimationFrame(watch);
    })();
    for (let n = 0; n < moves; n++) {
        const start = performance.now(), pictured = find('img').length;
        const end = await new Promise((done) => {
            const now = () => done(performance.now());
            if (pictured) root.addEventListener('load', now, {capture: true, once: true});
            else new MutationObserver((_, o) => (o.disconnect(), now()))
                .observe(root.querySelector('.gk-sentence'), {childList: true, subtree: true});
            setTimeout(() => done(null), 2000);
            move(n);
        });
        if (end) times.push(end - start);
        await new Promise((done) => setTimeout(done, 120));
    }
    watching = false;
    return {times, shapes: shapes.size};
}"""


def time_widget(browser, lab, name):
    write_notebook(
        lab.folder / f"timing-{name}.ipynb", WIDGET.format(name=name.replace("-", "_")), BASELINE
    )
    lesson = open_lesson(browser, lab, f"timing-{name}.ipynb", height=1500)
    lesson.run_all()
    panel, plain = lesson.panels.first, lesson.notebook.locator(".widget-interact")
    ours = panel.evaluate(TIME_MOVES, MOVES)
    line = f"{name:18} {median(ours['times']):5.0f} ms"
    if panel.locator("img").is_visible():
        plain.locator("img").wait_for()
        theirs = median(plain.evaluate(TIME_MOVES, MOVES)["times"])
        line += f"   interact {theirs:4.0f} ms   {theirs / median(ours['times']):4.1f} times"
    line += f"   {len(ours['times'])} moves, {ours['shapes']} layouts"
    if panel.locator(".noUi-handle").count() and name != "play-search":  # its slider draws nothing
        line += f"   settles {settling_time(panel):.0f} ms after a fast drag"
    print(line, flush=True)
    lesson.close()


def settling_time(panel):
    """Sweep the first slider back and forth, and time the last change after the mouse stops."""
    page, track = panel.page, panel.locator(".noUi-base").first.bounding_box()
    panel.evaluate(
        """panel => {
            const changed = () => { window.changedAt = performance.now() };
            panel.addEventListener('load', changed, true);
            addEventListener('mousemove', () => { window.movedAt = performance.now() }, true);
        }"""
    )
    panel.locator(".noUi-handle").first.hover()
    page.mouse.down()
    for share in (0.02, 0.98, 0.02, 0.98, 0.3):
        page.mouse.move(track["x"] + share * track["width"], track["y"], steps=15)
    page.mouse.up()
    page.wait_for_timeout(1500)
    return page.evaluate("Math.max(0, window.changedAt - window.movedAt)")


def memory_growth(name):
    """Megabytes that the kernel gains over a thousand moves, after two hundred to warm up."""
    panel, sizes = getattr(gk.widgets, name)(), []
    slider = next(iter(panel.controls.values()))
    for moves in (200, 1000):
        for n in range(moves):
            slider.index = n % len(slider.options)
        gc.collect()
        sizes.append(psutil.Process().memory_info().rss)
    return (sizes[1] - sizes[0]) / 1e6


def main():
    with (
        tempfile.TemporaryDirectory() as scratch,
        running_lab(scratch) as lab,
        chromium() as browser,
    ):
        for name in sys.argv[1:] or [*demo_names(), "explore"]:
            time_widget(browser, lab, name)
    for name in ("payoff_lines", "hawk_dove", "population"):
        print(f"{name}: {memory_growth(name):+.1f} MB over 1,000 moves")


if __name__ == "__main__":
    main()
