// A part of the arena's mod that has actions, windows, chat commands, verbs, zones, timers, tables
// and tiles. It checks itself, and a failed check is an error of the mod.
#pragma once

namespace patina {

inline constexpr const char* interface_content = R"(
  [action.dash]
  cooldown = 1
  move = { speed = 4, seconds = 0.2 }
  [action.sprint]
  hold = true
  move = { speed = 1.5 }
  [cue.glint]
  light = { radius = 2 }
  [patch.map.arena]
  zones = [{ name = "west", x = 0, y = 0, width = 24, height = 20 }]
  [patch.trader.verbs]
  greet = { effects = { heal = 1 } }
  [patch."base:player".verbs]
  greet = {}
  mend = { effects = { heal = 1 } }
)";

inline constexpr const char* interface_script = R"(
  local Visitor = patina.component("Visitor", { inside = false, sprints = false, words = {} })
  local Alarms = patina.resource("Alarms", { due = {} })

  for event, inside in pairs { entered = true, exited = false } do
    patina.on(event, function(who)
      local visitor = Visitor:add(who)
      assert(visitor.inside ~= inside, "a zone's event came twice")
      visitor.inside = inside
    end)
  end

  patina.event("alarm")
  patina.on("alarm", function(details)
    local due = Alarms:of().due
    assert(due[details.name] == patina.tick(), "a timer rang twice, or at the wrong tick")
    due[details.name] = nil
    patina.set_tile(patina.tile(details.x, 3) == "wall" and "open" or "wall", details.x, 3)
  end)
  patina.schedule("Update"):add(patina.system("alarms", function(alarms)
    for _, tick in pairs(alarms.due) do assert(tick >= patina.tick() - 1, "a timer is lost") end
  end):resource_read(Alarms):run_if(patina.conditions.on_timer(1)))

  patina.on("action", function(who, name)
    if name == "arena:sprint" then
      assert(not Visitor:add(who).sprints, "an action started while it was held")
      Visitor:of(who).sprints = true
      return
    end
    local alarm = who .. " " .. patina.tick()
    Alarms:of().due[alarm] = patina.tick() + 2 * patina.tick_rate() - 1
    patina.after(2, "alarm", { name = alarm, x = math.random(46) })
    patina.cue("glint", who)
  end)
  patina.on("action_ended", function(who)
    assert(Visitor:add(who).sprints, "an action ended twice")
    Visitor:of(who).sprints = false
  end)
  patina.before("hurt", function(victim, hit)
    if patina.holding(victim, "sprint") then hit.amount = hit.amount / 2 end
  end)

  local function show_form(player)
    local words = Visitor:add(player).words
    patina.show(player, "form", { title = "Form", { kind = "item", type = "goods_coin" },
      { kind = "box", scroll = 3, table.unpack(words) },
      { kind = "button", key = "add", enabled = #words < 5 }, { kind = "button", key = "clear" },
      { kind = "number", key = "count", min = 1, max = 3 }, { kind = "field", key = "word", max = 4 } })
    patina.show(patina.everyone, "tag " .. player, { over = player, #words })
  end
  patina.chat_command("form", "Opens it.", show_form)
  patina.on("clicked", function(player, _, key, _, values)
    local visitor = Visitor:of(player)
    assert(#visitor.words < 5 or key ~= "add", "a disabled button was clicked")
    assert(values.count >= 1 and values.count <= 3 and #values.word <= 4, "a value is out of range")
    if key == "add" then table.insert(visitor.words, values.word:rep(values.count)) end
    if key == "clear" then visitor.words = {} end
    show_form(player)
  end)
  patina.on("said", function(player, text) patina.tell(player, text) end)
)";

}  // namespace patina
