-- For sysbench: the tprocc mix as one CALL a transaction. Outputs go to variables that are never read.

sysbench.cmdline.options = { warehouses = { "a multiple of the threads", 4 } }

local uniform = sysbench.rand.uniform
local syllables = { "BAR", "OUGHT", "ABLE", "PRI", "PRES", "ESE", "ANTI", "CALLY", "ATION", "EING" }
local connection, now, warehouses, stock_district

local function outputs(prefix, count)
  local names = {}
  for i = 1, count do names[i] = "@" .. prefix .. i end
  return table.concat(names, ",")
end

-- An INOUT argument must be a variable. Setting it would be a second statement, so a stock of them is set once.
local neword = "CALL NEWORD(%d,%d,%d,%d,%d," .. outputs("n", 6) .. ",'%s')"
local payment = "CALL PAYMENT(%d,%d,%d,%d,@id%d,%d,%d,@name%d," .. outputs("p", 24) .. ",'%s')"
local ostat = "CALL OSTAT(%d,%d,@id%d,%d,@name%d," .. outputs("o", 6) .. ")"
local customers = 1000

function thread_init()
  connection = sysbench.sql.driver():connect()
  now = os.date("%Y-%m-%d %H:%M:%S")
  warehouses = sysbench.opt.warehouses
  stock_district = uniform(1, 10)
  connection:query("SET autocommit = 0")
  for i = 1, customers do
    local n = (bit.bor(uniform(0, 255), uniform(0, 999)) + 123) % 1000
    local name = syllables[math.floor(n / 100) + 1] .. syllables[math.floor(n / 10) % 10 + 1] .. syllables[n % 10 + 1]
    connection:query(("SET @id%d = %d, @name%d = '%s'"):format(i, uniform(1, 3000), i, name))
  end
end

function event()
  local threads = sysbench.opt.threads
  local home = sysbench.tid + 1 + threads * uniform(0, warehouses / threads - 1)
  local draw, district, customer = uniform(1, 23), uniform(1, 10), uniform(1, customers)
  local by_name = uniform(1, 100) <= 60 and 1 or 0
  if draw <= 10 then
    connection:query(neword:format(home, warehouses, district, uniform(1, 3000), uniform(5, 15), now))
  elseif draw <= 20 then
    local far = warehouses > 1 and uniform(1, 100) > 85
    connection:query(payment:format(home, district, far and (home + uniform(0, warehouses - 2)) % warehouses + 1 or home,
      far and uniform(1, 10) or district, customer, by_name, uniform(1, 5000), customer, now))
  elseif draw == 21 then
    connection:query(("CALL DELIVERY(%d,%d,'%s')"):format(home, uniform(1, 10), now))
  elseif draw == 22 then
    connection:query(("CALL SLEV(%d,%d,%d,@s)"):format(home, stock_district, uniform(10, 20)))
  else
    connection:query(ostat:format(home, district, customer, by_name, customer))
  end
end
