-- So that the console and saves meet fields and a command that a mod declared.
patina.component("Charge", { level = 0, note = "", on = false, by = patina.nobody })
patina.resource("Score", { red = 0 })

patina.command("charge WHO LEVEL", "sets a charge", function(who, level)
  local Charge = patina.component("Charge")
  Charge:add(math.tointeger(tonumber(who)), { level = tonumber(level) })
end)
