<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/pipsmith/Pipsmith/examples">
    <file>ability-scores.pipsmith</file>
    <file>advantage.pipsmith</file>
    <file>barbarian.pipsmith</file>
    <file>conquest.pipsmith</file>
    <file>duel.pipsmith</file>
    <file>encounter.pipsmith</file>
    <file>highest-die.pipsmith</file>
    <file>moves.pipsmith</file>
    <file>mulligan.pipsmith</file>
    <file>opposed.pipsmith</file>
    <file>player-aid.pipsmith</file>
    <file>reroll-totals.pipsmith</file>
    <file>rerolls.pipsmith</file>
    <file>script.pipsmith</file>
    <file>second-chance.pipsmith</file>
    <file>volley.pipsmith</file>
    <file>weapons.pipsmith</file>
    <file>wild-die.pipsmith</file>
  </gresource>
</gresources>
