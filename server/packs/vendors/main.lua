local max_amount = 99

-- On a vendor: how often it has sold each type since it last restocked.
local Stock = patina.component("Stock", { sold = {}, is_restocking = false })
-- On a player whose shop is open. `shown` is a hash of the counts in its window.
local Shopping = patina.component("Shopping", { vendor = patina.nobody, amount = 1, shown = -1 }, { seen_by = "server" })

-- Each has the player, the vendor, the type, the quantity and the price.
patina.event("bought")
patina.event("sold")
patina.event("restocked")

local function read_offers(list, has_stock)
  local offers, listed = {}, {}
  for _, data in ipairs(list:list()) do
    local offer = {
      type = data:at("type"):reference("type"),
      quantity = data:at("quantity"):whole(1, 10000, 1),
      price = data:at("price"):whole(0, 1000000),
      stock = has_stock and data:at("stock"):exists() and data:at("stock"):whole(1, 1000000),
    }
    if listed[offer.type] then data:reject("is the second for its type") end
    listed[offer.type], offers[#offers + 1] = true, offer
  end
  if #offers > 100 then list:reject("may have 100 entries") end
  return offers
end

local shops = {}

local function shop_of(vendor) return vendor and patina.alive(vendor) and shops[patina.get(vendor, "type")] end

local function left_of(vendor, offer)
  local stock = Stock:of(vendor)
  return offer.stock and math.max(offer.stock - (stock and stock.sold[offer.type] or 0), 0)
end

-- It has the price, so a click never acts on one that the player has not seen.
local function key_of(side, offer) return ("%s %d %s for %d"):format(side, offer.quantity, offer.type, offer.price) end

local function hash_of_counts(player, vendor, amount)
  local shop, hash = shop_of(vendor), amount
  local function add(count) hash = (hash * 1000003 + count) % 2147483647 end
  add(patina.count(player, shop.currency))
  for _, offer in ipairs(shop.sells) do add(left_of(vendor, offer) or 0) end
  for _, offer in ipairs(shop.buys) do add(patina.count(player, offer.type)) end
  return hash
end

local function row(side, offer, amount, currency, note, enabled)
  return { kind = "box", flow = "row",
    { kind = "item", type = offer.type, quantity = offer.quantity * amount },
    { kind = "box",
      patina.label(offer.type),
      { kind = "text", style = "heading", text = ("%d %s"):format(offer.price * amount, patina.label(currency)) },
      note and { kind = "text", style = "faint", text = note } },
    { kind = "button", key = key_of(side, offer), text = side == "buy" and "Buy" or "Sell", enabled = enabled } }
end

local function show(player)
  local shopping = Shopping:of(player)
  local vendor, amount = shopping.vendor, shopping.amount
  local shop = shop_of(vendor)
  if not shop then return Shopping:remove(player) end
  local hash = hash_of_counts(player, vendor, amount)
  if hash == shopping.shown then return end
  shopping.shown = hash
  local money = patina.count(player, shop.currency)
  local window = { title = patina.label(vendor), near = vendor,
    { kind = "text", style = "faint", text = ("You have %d %s"):format(money, patina.label(shop.currency)) },
    { kind = "number", key = "amount", text = "How many", min = 1, max = max_amount, value = amount } }
  for number, offer in ipairs(shop.sells) do
    local left = left_of(vendor, offer)
    local note = left and (left == 0 and "Sold out" or ("%d left"):format(left))
    local enabled = money >= offer.price * amount and (not left or left >= amount)
    window[#window + 1] = number == 1 and { kind = "text", style = "heading", text = "For sale" }
    window[#window + 1] = row("buy", offer, amount, shop.currency, note, enabled)
  end
  for number, offer in ipairs(shop.buys) do
    local has = patina.count(player, offer.type)
    window[#window + 1] = number == 1 and { kind = "text", style = "heading", text = "Wanted" }
    window[#window + 1] = row("sell", offer, amount, shop.currency, ("You have %d"):format(has), has >= offer.quantity * amount)
  end
  if not patina.show(player, "shop", window) then Shopping:remove(player) end
end

local function open(player, vendor)
  if not shop_of(vendor) then return end
  Shopping:add(player, { vendor = vendor, amount = 1, shown = -1 })
  patina.hide(player, "shop")
  show(player)
end

-- What a player carries may change in any way. Each has its turn twice a second.
local function refresh(rows)
  local period, tick = math.max(patina.tick_rate() // 2, 1), patina.tick()
  for player in rows:each() do
    if (player + tick) % period == 0 then
      if patina.shown(player, "shop") then show(player) else Shopping:remove(player) end
    end
  end
end

local function await_restock(vendor)
  local shop, stock = shop_of(vendor), Stock:of(vendor)
  if not (shop and shop.restock) or stock.is_restocking then return end
  stock.is_restocking = true
  patina.after(shop.restock, "restocked", vendor)
end

local function exchange(player, paid_type, paid, got_type, got)
  local operations = {}
  if paid > 0 then operations[#operations + 1] = { "take", player, paid_type, paid } end
  if got > 0 then operations[#operations + 1] = { "give", player, got_type, got } end
  return patina.transact(operations)
end

local function deal(event, player, vendor, offer, amount)
  local shop, quantity, price = shop_of(vendor), offer.quantity * amount, offer.price * amount
  if (left_of(vendor, offer) or amount) < amount then return nil, "that is sold out" end
  local done, reason = patina.allows(event, player, vendor, offer.type, quantity, price)
  if done and event == "bought" then
    done, reason = exchange(player, shop.currency, price, offer.type, quantity)
  elseif done then
    done, reason = exchange(player, offer.type, quantity, shop.currency, price)
  end
  if not done then return nil, reason end
  if offer.stock and patina.alive(vendor) then
    local stock = Stock:add(vendor)
    stock.sold[offer.type] = (stock.sold[offer.type] or 0) + amount
    await_restock(vendor)
  end
  patina.emit(event, player, vendor, offer.type, quantity, price)
end

patina.on("clicked", function(player, _, key, value)
  local shopping = Shopping:of(player)
  local vendor = shopping.vendor
  if not shop_of(vendor) then return nil, "that has changed: look again" end
  if key == "amount" then
    shopping.amount = value
    return show(player)
  end
  for side, offers in pairs { buy = shop_of(vendor).sells, sell = shop_of(vendor).buys } do
    for _, offer in ipairs(offers) do
      if key == key_of(side, offer) then
        local _, reason = deal(side == "buy" and "bought" or "sold", player, vendor, offer, shopping.amount)
        if patina.alive(player) and Shopping:of(player) then show(player) end
        return nil, reason
      end
    end
  end
  return nil, "that has changed: look again"
end)

patina.on("dismissed", function(player) Shopping:remove(player) end)

patina.on("restocked", function(vendor)
  if patina.alive(vendor) then Stock:remove(vendor) end
end)

patina.effect("open_shop", function(player, _, vendor) open(player, vendor) end)

for type, data in pairs(patina.parts("vendor")) do
  shops[type] = {
    currency = data:at("currency"):reference("type"),
    restock = data:at("restock"):exists() and data:at("restock"):number(1, 31536000),
    sells = read_offers(data:at("sells"), true),
    buys = read_offers(data:at("buys"), false),
  }
  if data:at("verb"):flag(true) then patina.verb(type, "trade", "Trade", open) end
end

function on_script_loaded()
  local shoppers = patina.query():with(Shopping)
  for player in shoppers:rows():each() do
    local shopping = Shopping:of(player)
    shopping.shown = -1
    if not shop_of(shopping.vendor) then patina.hide(player, "shop") end
  end
  for vendor in patina.query():with(Stock):rows():each() do await_restock(vendor) end
  patina.schedule("Update"):add(
    patina.system("refresh", refresh):query(shoppers):exclusive():run_if(patina.conditions.any_with_component(Shopping)))
end
