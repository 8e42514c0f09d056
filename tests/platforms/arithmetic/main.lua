-- Puts every bit of many results into each tick's hash.

local Sum = patina.resource("Sum", { bits = 0 })

local function bits_of(number) return (string.unpack("<i4", string.pack("<d", number))) end

function on_script_loaded()
  patina.schedule("Update"):add(patina.system("sum", function()
    local bits = math.floor(Sum:of().bits)
    for step = 1, 10 do
      local x = (patina.tick() * 10 + step) / 997
      for _, result in ipairs { math.sin(x), math.cos(x), math.tan(x), math.asin(x % 1), math.acos(x % 1), math.atan(x, 3),
                                math.exp(x % 20), math.log(x), math.log(x, 2), math.log(x, 10), x ^ 1.3 } do
        bits = (bits * 31 + bits_of(result)) % 1000003
      end
    end
    Sum:of().bits = bits
  end):exclusive())
end
