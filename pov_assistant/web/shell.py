"""The Gradio app: a row of tabs, each filled by the script static/NAME/main.js."""

from pathlib import Path

import gradio as gr

TABS = {"rewrite": "Rewrite", "lab": "NER lab", "history": "History"}

# The wheel carries static/ inside the package; a checkout has it beside the package.
_PACKAGE = Path(__file__).parents[1]
STATIC = _PACKAGE / "static" if (_PACKAGE / "static").is_dir() else _PACKAGE.parent / "static"


def head() -> str:
    """Links to the shared style sheets and to each tab's own."""
    sheets = [path for name in ("shared", *TABS) for path in sorted(STATIC.glob(f"{name}/*.css"))]
    return "".join(
        f'<link rel="stylesheet" href="/page/{path.relative_to(STATIC).as_posix()}">'
        for path in sheets
    )


def blocks() -> gr.Blocks:
    app = gr.Blocks(title="pov-assistant", analytics_enabled=False, fill_width=True)
    with app, gr.Column(elem_id="app"):
        _component("masthead", "shared/masthead.js")
        with gr.Tabs(overflow_behavior="wrap"):
            for name, label in TABS.items():
                with gr.Tab(label, id=name, elem_id=f"tab-{name}"):
                    _component("page", f"{name}/main.js")
    return app


def _component(css_class: str, script: str) -> gr.HTML:
    # Gradio evaluates a template as JavaScript, so no text of a user's ever goes into one.
    return gr.HTML(
        html_template=f'<div class="{css_class}"></div>',
        js_on_load=(
            f"import(new URL('/page/{script}', location.href))"
            f".then(module => module.mount(element.querySelector('.{css_class}')));"
        ),
        apply_default_css=False,
    )
