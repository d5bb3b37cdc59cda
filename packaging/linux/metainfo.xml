<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>$app_id</id>
  <name>Neurocade</name>
  <summary>Watch small networks learn to play</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>GPL-3.0-only AND MIT</project_license>
  <description>
    <p>$summary Neurocade has three games:</p>
    <ul>
      <li>GDE, a one-button platformer with a level editor, whose cubes evolve networks of logic gates</li>
      <li>Snake, played by a population of small neural networks</li>
      <li>SorcerAI, a puzzle game in which you choose what a model learns from</li>
    </ul>
  </description>
  <launchable type="desktop-id">neurocade.desktop</launchable>
  <provides>
    <binary>neurocade</binary>
    <mediatype>application/x-gde-level</mediatype>
    <mediatype>application/x-geometry-dash-level</mediatype>
    <mediatype>application/x-neurocade-run</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="$version" date="$day"/>
  </releases>
</component>
