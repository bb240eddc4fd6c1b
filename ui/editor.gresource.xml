<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/pixweld/Pixweld">
    <file>canvas/canvas-menu.ui</file>
    <file>canvas/finder.ui</file>
    <file>canvas/node-search.ui</file>
    <file>canvas/node-view.ui</file>
    <file>inspector/code-editor.ui</file>
    <file>inspector/inspector.ui</file>
    <file>inspector/param-row.ui</file>
    <file>render/render-dialog.ui</file>
    <file>render/render-form.ui</file>
    <file>shortcuts.ui</file>
    <file>start-page.ui</file>
    <file>style.css</file>
    <file>viewer/code-pane.ui</file>
    <file>viewer/status-bar.ui</file>
    <file>viewer/timeline.ui</file>
    <file>viewer/viewer.ui</file>
    <file alias="icons/scalable/actions/pixweld-scope-symbolic.svg">icons/scope-symbolic.svg</file>
    <file>window.ui</file>
  </gresource>
</gresources>
