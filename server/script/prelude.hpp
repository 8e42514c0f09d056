// The Lua that every state runs first. It takes away what could escape the limits or differ between
// runs, and charges for the loops that are inside Lua's own libraries.
#pragma once

#include <string_view>

namespace patina {

inline constexpr std::string_view prelude = R"lua(
local charge, sorted_keys, key_after, metafield = ...
local error, type, select, rawget = error, type, select, rawget
local real_getmetatable = getmetatable
local find, gmatch, gsub, match, sub = string.find, string.gmatch, string.gsub, string.match, string.sub

load, loadfile, dofile, collectgarbage, warn = nil
string.dump, math.randomseed = nil
getmetatable("").__metatable = "string"

local real_pcall = pcall
local function unless_exhausted(ok, ...)
  charge(0)
  if ok or type((...)) ~= "string" then return ok, ... end
  return ok, (gsub(..., '^%[string "..."%]:', "line "))
end
function pcall(...) return unless_exhausted(real_pcall(...)) end
local function handled(handler, ok, ...)
  if ok then return true, ... end
  return false, handler(...)
end
function xpcall(body, handler, ...) return handled(handler, unless_exhausted(real_pcall(body, ...))) end

-- Nothing may show an address.
local real_tostring, real_format, pack, unpack = tostring, string.format, table.pack, table.unpack
local function plain(value)
  local kind = type(value)
  if kind ~= "table" and kind ~= "function" and kind ~= "userdata" then return value end
  local meta = real_getmetatable(value)
  -- With `__metatable`, `meta` is not the one that Lua would ask.
  local has_text = type(meta) == "table" and rawget(meta, "__tostring") and metafield(value, "__tostring")
  return has_text and real_tostring(value) or kind
end
function tostring(value) return real_tostring(plain(value)) end
function string.format(pattern, ...)
  if find(gsub(pattern, "%%%%", ""), "%%[-+ #.%d]*p") then error("%p is not available") end
  local values = pack(...)
  for i = 1, values.n do values[i] = plain(values[i]) end
  return real_format(pattern, unpack(values, 1, values.n))
end

function pairs(object)
  local meta = real_getmetatable(object)
  if type(meta) == "table" and rawget(meta, "__pairs") then return meta.__pairs(object) end
  if type(object) ~= "table" then error("bad argument #1 to 'pairs' (table expected, got " .. type(object) .. ")") end
  local keys, at = sorted_keys(object), 0
  return function()
    repeat at = at + 1 until keys[at] == nil or rawget(object, keys[at]) ~= nil
    if keys[at] ~= nil then return keys[at], rawget(object, keys[at]) end
  end, object
end

function next(object, last)
  local key = key_after(object, last)
  if key == nil then return nil end
  return key, rawget(object, key)
end

-- A merge sort: it keeps equal elements in their order, and takes no pivot from the clock.
local move, min = table.move, math.min
function table.sort(list, less)
  less = less or function(a, b) return a < b end
  local count, width, from, to = #list, 1, list, {}
  while width < count do
    for low = 1, count, 2 * width do
      local middle, high = min(low + width, count + 1), min(low + 2 * width, count + 1)
      local left, right = low, middle
      for at = low, high - 1 do
        if left < middle and (right >= high or not less(from[right], from[left])) then
          to[at], left = from[left], left + 1
        else
          to[at], right = from[right], right + 1
        end
      end
    end
    width, from, to = 2 * width, to, from
  end
  if from ~= list then move(from, 1, count, 1, list) end
end

local insert, remove, concat, rep = table.insert, table.remove, table.concat, string.rep
function table.insert(list, ...)
  if select("#", ...) > 1 then charge(#list - (...)) end
  return insert(list, ...)
end
function table.remove(list, ...)
  if (...) then charge(#list - (...)) end
  return remove(list, ...)
end
function table.move(list, first, last, ...)
  charge(last + 0.0 - first)
  return move(list, first, last, ...)
end
function table.concat(list, gap, first, last)
  charge((last or #list) + 0.0 - (first or 1))
  return concat(list, gap, first, last)
end
function string.rep(text, count, gap)
  charge(count / 8)
  return rep(text, count, gap)
end

-- A match cannot be interrupted, so one is refused if its worst case is far too long.
local all_bytes = ""
for byte = 0, 255 do all_bytes = all_bytes .. string.char(byte) end

-- Each single-character class with its repeat mark. A balance or a back reference counts as ".*".
local function items_of(pattern)
  local items, at = {}, sub(pattern, 1, 1) == "^" and 2 or 1
  while at <= #pattern do
    local special = match(pattern, "^%%b..", at) or match(pattern, "^%%%d", at)
    local class = special or match(pattern, "^%%.", at) or sub(pattern, at, at)
    if class == "[" then
      local last = at + #match(pattern, "^%[%^?%]?", at)
      while last < #pattern and sub(pattern, last, last) ~= "]" do
        last = last + (sub(pattern, last, last) == "%" and 2 or 1)
      end
      class = sub(pattern, at, last)
    end
    at = at + #class
    if special then
      items[#items + 1] = { class = ".", mark = "*" }
    elseif class ~= "(" and class ~= ")" and class ~= "%f" then
      items[#items + 1] = { class = class, mark = match(pattern, "^[*+?-]?", at) }
      at = at + #items[#items].mark
    end
  end
  return items
end

local function overlap(one, other)
  for byte in gmatch(all_bytes, "(" .. one .. ")") do
    if find(byte, "(" .. other .. ")") then return true end
  end
end

-- A repeat has a choice for each length that it could take, unless what must follow cannot match
-- the same characters.
local function steps_at_worst(text, pattern)
  local items, steps, longest_choice = items_of(pattern), sub(pattern, 1, 1) == "^" and 1.0 or #text + 1.0, 1
  for i, item in ipairs(items) do
    if item.mark ~= "" then
      local longest, follower = item.mark == "?" and 1 or 0, items[i + 1]
      for run in gmatch(item.mark == "?" and "" or text, "(" .. item.class .. "+)") do
        if #run > longest then longest = #run end
      end
      if follower and ((follower.mark ~= "" and follower.mark ~= "+") or overlap(item.class, follower.class)) then
        steps = steps * (longest + 1)
      elseif longest > longest_choice then
        longest_choice = longest
      end
    end
  end
  return steps * longest_choice
end

local most_steps = 3e8
for _, name in ipairs { "find", "match", "gmatch", "gsub" } do
  local real = string[name]
  string[name] = function(text, pattern, ...)
    local _, is_plain = ...
    if type(text) == "string" and type(pattern) == "string" then
      charge(#text / 8)
      -- Most are cleared by the ways to share the text out among all their repeat marks.
      local ways = 1.0
      for i = 1, select(2, gsub(pattern, "[*+?b%d-]", "")) + 1 do ways = ways * (#text + i) / i end
      if ways > most_steps and not (name == "find" and is_plain) and steps_at_worst(text, pattern) > most_steps then
        error("this pattern could take too long on a text of " .. #text .. " bytes")
      end
    end
    return real(text, pattern, ...)
  end
end
)lua";

}  // namespace patina
