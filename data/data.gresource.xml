<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/pixweld/Pixweld">
    <file>examples/bloom.weld</file>
    <file>examples/grade.weld</file>
    <file>examples/edges.weld</file>
    <file alias="icons/scalable/apps/org.pixweld.Pixweld.svg">icons/org.pixweld.Pixweld.svg</file>
  </gresource>
</gresources>
