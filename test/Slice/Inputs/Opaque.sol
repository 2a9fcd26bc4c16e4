pragma solidity >=0.6.12;

// What a BMG leaves unknown, and must then not get wrong.

contract Bytes {
    bytes data;
    bytes copy;
    uint256 result;

    function set(bytes memory value) public { data = value; }
    function push(bytes1 value) public { data.push(value); }
    function pop() public { data.pop(); }
    function edit(uint256 i) public { data[i] = 0x21; }
    function setAndEdit(bytes memory value, uint256 i) public { data = value; data[i] = 0x22; copy = data; }
    function setAndPush(bytes memory value) public { data = value; data.push(0x23); result = data.length; }
    function read(uint256 i) public { result = uint8(data[i]); }
    function editInMemory(bytes memory value) public { value[0] = 0x24; data = value; }
    function orElse(bytes memory value) public { if (value.length == 0) data = "none"; else data = value; }
    function twice(bytes memory a, bytes memory b) public { data = a; copy = data; data = b; }
}

contract Slots {
    uint256 first;
    uint128 low;
    uint128 high;
    uint256[4] four;
    uint256[2][3] grid;
    uint256[] list;
    mapping(uint256 => uint256) map;
    uint256 result;

    function across() public { assembly { sstore(1, add(sload(1), shl(127, 3))) } }
    function byHand(uint256 key) public {
        assembly { mstore(0, key) mstore(32, 13) sstore(keccak256(0, 64), 9) }
    }
    function sum(uint256 i) public { result = first ^ low ^ high ^ four[i] ^ grid[i][1] ^ map[i]; }
    function setGrid(uint256 i, uint256 j) public { grid[i][j] = 3; }
    function resetRow(uint256 i) public { delete grid[i]; }
    function resetGrid() public { delete grid; }
    function firstTwo() public { for (uint256 i = 0; i < 2; i++) four[i] = four[3]; }
    function assign(uint256[4] memory values) public { four = values; }
    function setLast() public { four[3] = 8; }
    function joinKey(uint128 a, uint128 b) public { map[uint256(a) << 128 | b] = 4; result = map[b]; }
    function push() public { list.push(map[1]); }
    function recurse(uint8 n) public { if (n % 4 != 0) { first += 1; recurse(n - 1); } }
}

contract Pokes {
    uint256 first;
    uint256 second;
    uint256[2] pair;
    uint256 result;

    function pokeNear(uint256 i) public { assembly { sstore(add(1, and(i, 3)), 5) } }
    function poke(uint256 slot) public { assembly { sstore(slot, 6) } }
    function sum(uint256 i) public { result = first ^ second ^ pair[i]; }
}

contract Overflows {
    uint256 result;

    function add(uint256 a, uint256 b) public { require(a + b >= a); result = a + b + 1; }
    function sub(uint256 a, uint256 b) public { require(a - b <= a); result = b - 1; }
    function mul(uint256 a, uint256 b) public { uint256 c = a * b; require(c / a == b); result = c * 3; }
    function room(uint256 a, uint256 b) public { require(a <= ~b && b < type(uint256).max - 2); result = 1; }
    function grows(uint256 a) public { require(a < a + 2 && a - 2 < a); result = 2; }
    function wraps(uint256 a, uint256 b) public { require(a + b < a); result = 3; }
    function power(uint256 a, uint8 b) public { result = a ** 2 + 3 ** b; }
}
