local function rusty_items_of(carrier)
  local found = {}
  for _, item in ipairs(patina.carried(carrier)) do
    if patina.get(item, "rusty") then found[#found + 1] = item end
  end
  return found
end

patina.effect("clean_rust", function(user)
  for _, item in ipairs(rusty_items_of(user)) do patina.set(item, "rusty", false) end
end)

-- No oil is wasted.
patina.veto("used", function(item, user)
  return patina.is(item, "oil_can") and #rusty_items_of(user) == 0
end)
