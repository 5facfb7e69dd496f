-- Puts a room in place of the expected one, or of none, and tells every replica.
local room_key, all_key, address_key = KEYS[1], KEYS[2], KEYS[3]
local channel, name, expected, room = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local life, most, most_for_address = tonumber(ARGV[5]), tonumber(ARGV[6]), tonumber(ARGV[7])

local stored = redis.call("HGET", room_key, "room")
if stored and stored ~= expected then
  -- The one who asked may have missed it, as when the store was emptied and filled again.
  redis.call("PUBLISH", channel, "room " .. name .. " " .. stored)
  return stored
end

local now = tonumber(redis.call("TIME")[1])
local function count(key)
  redis.call("ZREMRANGEBYSCORE", key, "-inf", now)
  return redis.call("ZCARD", key)
end
if stored then
  address_key = redis.call("HGET", room_key, "owner")
elseif count(all_key) >= most then
  return "full"
elseif count(address_key) >= most_for_address then
  return "full for address"
end

redis.call("HSET", room_key, "room", room, "owner", address_key)
for _, key in ipairs({ all_key, address_key }) do
  redis.call("ZADD", key, now + life, name)
  redis.call("EXPIRE", key, life)
end
redis.call("EXPIRE", room_key, life)
redis.call("PUBLISH", channel, "room " .. name .. " " .. room)
return "done"
