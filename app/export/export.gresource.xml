<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/pixweld/Pixweld/export">
    <file>CMakeLists.txt</file>
    <file>Graph.cs</file>
    <file>Makefile</file>
    <file>README.md</file>
    <file>example.c</file>
    <file>graph.c</file>
    <file>graph.h</file>
    <file>runtime/CL/cl.h</file>
    <file>runtime/device.c</file>
    <file>runtime/device.h</file>
    <file>runtime/platform.c</file>
    <file>runtime/platform.h</file>
    <file>runtime/runner.c</file>
    <file>runtime/runner.h</file>
    <file>runtime/variants.h</file>
    <file alias="runtime/device-kind.c">executor/device-kind.c</file>
    <file alias="runtime/device-kind.h">executor/device-kind.h</file>
    <file alias="runtime/executor.c">executor/executor.c</file>
    <file alias="runtime/executor.h">executor/executor.h</file>
    <file alias="runtime/fault.c">executor/fault.c</file>
    <file alias="runtime/fault.h">executor/fault.h</file>
    <file alias="runtime/formula.c">executor/formula.c</file>
    <file alias="runtime/formula.h">executor/formula.h</file>
    <file alias="runtime/frame.c">executor/frame.c</file>
    <file alias="runtime/frame.h">executor/frame.h</file>
    <file alias="runtime/past.c">executor/past.c</file>
    <file alias="runtime/past.h">executor/past.h</file>
    <file alias="runtime/plan.c">executor/plan.c</file>
    <file alias="runtime/plan.h">executor/plan.h</file>
    <file alias="runtime/pool.c">executor/pool.c</file>
    <file alias="runtime/pool.h">executor/pool.h</file>
  </gresource>
</gresources>
