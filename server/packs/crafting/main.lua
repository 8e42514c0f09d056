-- craft = { from = TYPE, count = N, into = TYPE }
patina.effect("craft", function(user, recipe)
  local parts = {}
  for _, item in ipairs(patina.carried(user)) do
    if #parts < recipe.count and patina.is(item, recipe.from) then parts[#parts + 1] = item end
  end
  if #parts < recipe.count then return end

  -- The product comes first, so that nothing is used up if it cannot be made.
  local product = patina.spawn(recipe.into, patina.get(user, "x"), patina.get(user, "y"), patina.get(user, "floor"))
  if not product then return end
  for _, part in ipairs(parts) do patina.despawn(part) end
  patina.move(product, user)
end)
