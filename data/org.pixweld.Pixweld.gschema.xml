<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.pixweld.Pixweld" path="/org/pixweld/Pixweld/">
    <key name="window-size" type="(ii)">
      <default>(1280, 720)</default>
      <summary>The window's width and height when it is not maximized</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="panes" type="a{si}">
      <default>{}</default>
      <summary>The position of each divider between the window's panes</summary>
    </key>
    <key name="show-code" type="b">
      <default>true</default>
      <summary>Whether the generated OpenCL is on show</summary>
    </key>
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>"system"</default>
      <summary>Light, dark, or as the system has it</summary>
    </key>
    <key name="device" type="s">
      <default>""</default>
      <summary>The OpenCL device's name or index; empty for the fastest</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>The URIs of the graphs, pictures and videos that were used last</summary>
    </key>
  </schema>
</schemalist>
