local kit = require("kit")
local rounds = require("rounds")
local shaft = require("shaft")
local panels = require("panels")
local tutorial = require("tutorial")

local players = patina.query():with(patina.component("Player"))

patina.effect("issue_kit", kit.issue)
patina.verb("shaft", "descend", "climb down", shaft.enter)

local function refresh(player)
  tutorial.refresh(player)
  panels.refresh(player)
  shaft.send_up(player)
end

function on_script_loaded()
  patina.schedule("Update"):add(
    patina.system("update", function(rows)
      rounds.update()
      for player in rows:each() do refresh(player) end
    end):query(players):exclusive():run_if(patina.conditions.on_timer(0.2)))
end
