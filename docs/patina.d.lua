---@meta
-- Patina's Lua API for the Lua language server. modding.md explains it.

---@alias Entity integer
---@alias Value boolean|number|string|nil
---@alias Fields table<string, Value|table>
---@alias Progress "success"|"failure"|"running"
---@alias ItemEvent "picked_up"|"equipped"|"unequipped"|"stored"|"dropped"|"thrown"|"used"|"worn"|"taken_off"|"attached"|"detached"
---@alias PlayerEvent "interacted"|"opened"|"crafted"|"traded"|"action"|"said"
---@alias Modifiers table<string, { flat?: number, multiplier?: number }>
---@alias Operation { [1]: "give"|"take"|"move"|"merge"|"drop"|"destroy"|"split"|"quantity", [2]: Entity, [3]?: Entity|string|integer, [4]?: integer }

---@class ComponentOptions
---@field seen_by? "everyone"|"owner"|"server"
---@field hud? table<string, string> A label for each field that is shown on the screen.
---@field present? boolean Whether a resource is there from the start.
---@field ticks? string[] The fields that hold a tick, which a journey shifts to the new world's clock.

patina = {}
patina.conditions = {}
patina.npc = {}

---The entity that this script is attached to. Nil in main.lua.
---@type Entity
entity = nil

---Define it in main.lua. It runs once in each world, before `on_script_loaded`.
---@type fun()?
on_world_created = nil

---Define it in any script. It runs at each start and reload.
---@type fun(entity: Entity?)?
on_script_loaded = nil

---Define it in an entity's script. It runs when that is detached, or the entity is despawned.
---@type fun(entity: Entity)?
on_script_unloaded = nil

---The default of a field that holds an entity.
---@type lightuserdata
patina.nobody = nil

---@param name string
---@param fields? table
---@param options? ComponentOptions
---@return Component
function patina.component(name, fields, options) end

---@param name string
---@param fields? table
---@param options? ComponentOptions
---@return Component
function patina.resource(name, fields, options) end

---@class Component
local Component = {}

---@param who? Entity
---@return Fields?
function Component:of(who) end

---@param who? Entity|Fields
---@param values? Fields
---@return Fields
function Component:add(who, values) end

---@param who? Entity
function Component:remove(who) end

---@return Query
function patina.query() end

---@class Query
local Query = {}

---@param component Component
---@return Query
function Query:component(component) end

---@param component Component
---@return Query
function Query:component_read(component) end

---@param component Component
---@return Query
function Query:optional(component) end

---@param component Component
---@return Query
function Query:optional_read(component) end

---@param component Component
---@return Query
function Query:with(component) end

---@param component Component
---@return Query
function Query:without(component) end

---@param component Component
---@return Query
function Query:added(component) end

---@param component Component
---@return Query
function Query:changed(component) end

---@return Rows
function Query:rows() end

---@class Rows
local Rows = {}

---@return fun(): Entity, ...: Fields
function Rows:each() end

---@param who Entity
---@return Fields? ...
function Rows:get(who) end

---@return integer
function Rows:count() end

---@param label string
---@param run fun(...)
---@return System
function patina.system(label, run) end

---@class System
local System = {}

---@param query Query
---@return System
function System:query(query) end

---@param resource Component
---@return System
function System:resource(resource) end

---@param resource Component
---@return System
function System:resource_read(resource) end

---@param condition RunCondition
---@return System
function System:run_if(condition) end

---@param name string
---@return System
function System:after(name) end

---@param name string
---@return System
function System:before(name) end

---@param name string
---@return System
function System:in_set(name) end

---@return System
function System:exclusive() end

---@class RunCondition
local RunCondition = {}

---@param resource Component
---@return RunCondition
function patina.conditions.resource_exists(resource) end

---@param resource Component
---@return RunCondition
function patina.conditions.resource_added(resource) end

---@param resource Component
---@return RunCondition
function patina.conditions.resource_changed(resource) end

---@param component Component
---@return RunCondition
function patina.conditions.any_with_component(component) end

---@param seconds number
---@return RunCondition
function patina.conditions.on_timer(seconds) end

---@return RunCondition
function patina.conditions.run_once() end

---@param condition RunCondition
---@return RunCondition
function patina.conditions.not_(condition) end

---@param ... RunCondition
---@return RunCondition
function patina.conditions.and_(...) end

---@param ... RunCondition
---@return RunCondition
function patina.conditions.or_(...) end

---@return string[]
function patina.schedules() end

---@param name string
---@return Schedule
function patina.schedule(name) end

---@class Schedule
local Schedule = {}

---@param system System
---@return string full_name
function Schedule:add(system) end

---@param name string
---@param order? { after?: string|string[], before?: string|string[] }
---@return string full_name
function Schedule:add_set(name, order) end

---@param name string
function Schedule:remove(name) end

---@param name string
---@return string? full_name
function Schedule:find(name) end

---@param name string
---@return string? full_name
function Schedule:find_set(name) end

---@return string[]
function Schedule:systems() end

---@return string
function Schedule:dot() end

---@param event ItemEvent|PlayerEvent|string|"action_ended"|"clicked"|"dismissed"|"entered"|"exited"|"spawned"|"joined"|"left"|"returned"|"hurt"|"died"|"claimed"|"released"|"split"|"merged"|"departing"|"arrived"
---@param handler fun(...: any): nil, string?
function patina.on(event, handler) end

---An error in `forbids` also forbids that move.
---@param event ItemEvent|PlayerEvent|string|"departing"
---@param forbids fun(...: any): boolean|string|nil
function patina.veto(event, forbids) end

---@param party Entity|Entity[]
---@param world string
---@return true? sent
---@return string? reason
function patina.travel(party, world) end

---Nothing outside a cluster.
---@return string? name For a transient world, its kind.
---@return string? full_name
function patina.world() end

---@return table<string, "lasting"|"transient">
function patina.worlds() end

---@param action fun()
function patina.later(action) end

---@param name string
---@param apply fun(user: Entity, value: any, source: Entity?)
---@param options? { names: string } The section of which the value must name a definition.
function patina.effect(name, apply, options) end

---@param name string
---@param rules? { label?: string, color?: string, modifiers?: Modifiers, duration?: number }
---@return string field
function patina.condition(name, rules) end

---@param name string
---@param run fun(npc: Entity, value: any, fresh: boolean): Progress
function patina.task(name, run) end

---@param name string
---@param holds fun(npc: Entity, value: any): boolean
function patina.tree_condition(name, holds) end

---@param x number
---@param y number
---@param floor? integer
---@return Progress
function patina.npc.walk_to(x, y, floor) end

---@param degrees number
function patina.npc.aim(degrees) end

---@param button "use"|"reload"|"drop"|"interact"
function patina.npc.press(button) end

---@param usage string
---@param summary string
---@param run fun(...: string): any
function patina.command(usage, summary, run) end

---@param who Entity
---@param script string
function patina.attach(who, script) end

---@param who Entity
---@param script string
function patina.detach(who, script) end

---@return integer
function patina.tick() end

---@return integer
function patina.tick_rate() end

---@param who Entity?
---@return boolean
function patina.alive(who) end

---@param name_or_id string
---@return Entity?
function patina.find(name_or_id) end

---@param who Entity
---@param type string
---@return boolean
function patina.is(who, type) end

---@param who Entity
---@param field string
---@return Value
function patina.get(who, field) end

---@param who Entity
---@return Entity[]
function patina.carried(who) end

---@param who Entity
---@param metres number
---@return Entity[]
function patina.near(who, metres) end

---@param who Entity
---@param field string
---@param value Value
---@return boolean? done
---@return string? why_not
function patina.set(who, field, value) end

---@param type string
---@param x number
---@param y number
---@param floor? integer
---@return Entity?
---@return string? why_not
function patina.spawn(type, x, y, floor) end

---@param who Entity
---@param type string
---@return Entity?
---@return string? why_not
---@overload fun(who: Entity, type: string, count: integer): boolean?, string?
function patina.give(who, type) end

---@param who Entity
---@param type string
---@return integer
function patina.count(who, type) end

---All of them happen, or none does.
---@param operations Operation[]
---@return (Entity|true)[]? stacks
---@return string? why_not
---@return integer? refused_operation
function patina.transact(operations) end

---@param who Entity
---@param verb string
---@param ... Entity|number|string
---@return Value result
---@return string? why_not
function patina.request(who, verb, ...) end

---@param loot_table string
---@param where Entity
---@return Entity[]
function patina.loot(loot_table, where) end

---@param who Entity
---@param source string
---@param modifiers Modifiers
---@param options? { seconds?: number }
---@return boolean? done
---@return string? why_not
function patina.modify(who, source, modifiers, options) end

---@param who Entity
function patina.despawn(who) end

---@param item Entity
---@param holder Entity
---@param count? integer
---@return boolean? done
---@return string? why_not
function patina.move(item, holder, count) end

---@param item Entity
---@param count? integer
---@return boolean? done
---@return string? why_not
function patina.drop(item, count) end

---@param who Entity
---@param x number
---@param y number
---@param floor? integer
---@return boolean? done
---@return string? why_not
function patina.teleport(who, x, y, floor) end

---@param who Entity
---@param amount number
---@param attacker? Entity
function patina.harm(who, amount, attacker) end

---@param who Entity
---@param amount number
function patina.heal(who, amount) end

---@class Widget
---@field kind "box"|"text"|"image"|"item"|"slots"|"button"|"choice"|"number"|"field"|"bar"
---@field key? string
---@field enabled? boolean
---@field verbatim? boolean
---@field style? "plain"|"faint"|"heading"|"good"|"bad"
---@field text? string|number
---@field flow? "column"|"row"|"grid"
---@field columns? integer
---@field scroll? integer
---@field model? string
---@field size? integer
---@field item? Entity
---@field type? string
---@field quantity? integer
---@field holder? Entity
---@field compartment? string
---@field options? string[]
---@field value? string|number
---@field min? number
---@field max? number
---@field step? number
---@field [integer] Widget|string|number|false

---@class Window
---@field title? string
---@field near? Entity
---@field over? Entity
---@field place? "top_left"|"top"|"top_right"|"left"|"right"|"bottom_left"|"bottom"|"bottom_right"
---@field flow? "column"|"row"|"grid"
---@field columns? integer
---@field enabled? boolean
---@field verbatim? boolean
---@field [integer] Widget|string|number|false

---In place of a player.
---@type Entity
patina.everyone = nil

---@param player Entity
---@param name string
---@param window Window
---@return true? done
---@return string? reason
function patina.show(player, name, window) end

---@param player Entity
---@param name string
function patina.hide(player, name) end

---@param player Entity
---@param name string
---@return boolean
function patina.shown(player, name) end

---@param player Entity
---@param text string
---@param options? { verbatim: boolean }
---@return true? done
---@return string? reason
function patina.tell(player, text, options) end

---@param usage string
---@param help string
---@param run fun(player: Entity, ...: string): string?, string?
---@param options? { operator?: boolean }
function patina.chat_command(usage, help, run, options) end

---@param type string
---@param name string
---@param label string
---@param act fun(player: Entity, object: Entity): string?, string?
function patina.verb(type, name, label, act) end

---@param player Entity
---@param action string
---@return boolean
function patina.holding(player, action) end

---@param player Entity
---@param action string
function patina.stop_action(player, action) end

---@param event "hurt"
---@param adjust fun(victim: Entity, hit: { amount: number, attacker: Entity?, type: string })
function patina.before(event, adjust) end

---@param name string
---@return string full_name
function patina.event(name) end

---@param name string
---@param ... Value|table
function patina.emit(name, ...) end

---@param name string
---@param ... Value|table
---@return true? allowed
---@return string? reason
function patina.allows(name, ...) end

---@param seconds number
---@param name string
---@param ... Value|table
---@return integer timer
function patina.after(seconds, name, ...) end

---@param timer integer
---@return boolean was_waiting
function patina.cancel(timer) end

---@param entity Entity
---@param metres number
---@param degrees? number
function patina.push(entity, metres, degrees) end

---@param entity_or_type Entity|string
---@return string
function patina.label(entity_or_type) end

---@param character Entity
---@return Entity[]
function patina.offers(character) end

---@param entity Entity
---@param other_or_x Entity|number
---@param y? number
---@return boolean
function patina.line_of_sight(entity, other_or_x, y) end

---@param entity Entity
---@param name string
---@return boolean
function patina.in_zone(entity, name) end

---@param x number
---@param y number
---@param floor? integer
---@return "open"|"wall"|"low_wall"|"air"|"stairs_up"|"stairs_down"|nil
function patina.tile(x, y, floor) end

---@param kind "open"|"wall"
---@param x number
---@param y number
---@param floor? integer
---@return true? done
---@return string? reason
function patina.set_tile(kind, x, y, floor) end

---@param name string
---@param entity_or_x Entity|number
---@param y? number
---@param floor? integer
---@return true? done
---@return string? reason
function patina.cue(name, entity_or_x, y, floor) end

---@param section string
---@return table<string, Data>
function patina.definitions(section) end

---@param key string
---@return table<string, Data>
function patina.parts(key) end

---A value in content, which can be read at the top level of main.lua.
---@class Data
local Data = {}

---@param key string
---@return Data
function Data:at(key) end

---@return Data[]
function Data:list() end

---@return table<string, Data>
function Data:members() end

---@return boolean
function Data:exists() end

---@param default? string
---@return string
function Data:text(default) end

---@param min number
---@param max number
---@param default? number
---@return number
function Data:number(min, max, default) end

---@param min integer
---@param max integer
---@param default? integer
---@return integer
function Data:whole(min, max, default) end

---@param default? boolean
---@return boolean
function Data:flag(default) end

---@param section string
---@param name? string
---@return string full_name
function Data:reference(section, name) end

---@return Effects
function Data:effects() end

---@param reason string
function Data:reject(reason) end

---@class Effects
local Effects = {}

---@param user Entity
---@param source? Entity
function Effects:apply(user, source) end
