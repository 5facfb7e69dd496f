-- Tells every replica what a room holds. It goes by the channel, so it cannot overtake a change.
local room_key, channel, name = KEYS[1], ARGV[1], ARGV[2]
redis.call("PUBLISH", channel, "room " .. name .. " " .. (redis.call("HGET", room_key, "room") or ""))
redis.call("PUBLISH", channel, "who " .. name .. " ")
