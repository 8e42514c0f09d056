local Charge = patina.component("Charge", { level = 1, watts = 0 })
local Tally = patina.resource("Tally", { beats = 0, price = 3 })

function on_script_loaded()
  local update = patina.schedule("Update")
  update:add(patina.system("sword", function() patina.spawn("shiny_sword", 5, 5) end)
    :exclusive():run_if(patina.conditions.run_once()))
  update:add(patina.system("beat", function(tally) tally.beats = tally.beats + 1 end)
    :resource(Tally):run_if(patina.conditions.on_timer(1)))
  patina.command("charge WHO", "adds a charge", function(who) Charge:add(patina.find(who), { watts = 9 }) end)
end
