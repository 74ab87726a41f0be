<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="pipsmith">
  <schema id="io.github.pipsmith.Pipsmith" path="/io/github/pipsmith/Pipsmith/">
    <key name="window-width" type="i">
      <default>1280</default>
      <summary>Window width</summary>
    </key>
    <key name="window-height" type="i">
      <default>800</default>
      <summary>Window height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>Recently used studies, newest first</summary>
    </key>
    <key name="names-from-titles" type="b">
      <default>false</default>
      <summary>Whether Export All names its files after the charts’ titles</summary>
    </key>
    <key name="export-format" type="s">
      <choices>
        <choice value="png"/>
        <choice value="svg"/>
        <choice value="pdf"/>
        <choice value="csv"/>
      </choices>
      <default>'png'</default>
      <summary>The format of the last export</summary>
    </key>
    <key name="house-style" type="a{ss}">
      <default>{}</default>
      <summary>The house style of new studies</summary>
    </key>
  </schema>
</schemalist>
