// SPDX-License-Identifier: MIT
// The ways in which Solidity code uses memory. Compiles with solc 0.5 and later.
pragma solidity >=0.5.0;
pragma experimental ABIEncoderV2;

interface Token {
    function transfer(address to, uint256 amount) external returns (bool);
    function balanceOf(address owner) external view returns (uint256);
    function safeTransferFrom(address from, address to, uint256 id) external;
    function reserves() external view returns (uint112, uint112, uint32);
}

contract Child {
    uint256 price;
    address seller;
}

contract Patterns {
    struct Lot {
        address seller;
        uint96 price;
        string title;
        bool open;
    }
    struct Pair {
        address who;
        uint256 amount;
    }
    struct Order {
        uint256 id;
        string note;
        uint16[] sizes;
    }

    uint256 total;
    mapping(address => mapping(uint256 => uint256)) nested;
    mapping(string => uint256) votes;
    mapping(uint256 => Lot) lots;
    string title;
    string[] names;
    Pair[] pairs;
    uint256[] numbers;
    mapping(bytes32 => bool) seen;
    Token token;

    event Moved(address indexed who, uint256 amount, bool late);
    event Named(string name, uint256 id);

    function words(address who, uint8 small, bool flag, bytes4 tag, int16 delta) public {
        total = uint160(who) + small + (flag ? 1 : 0) + uint32(tag) + uint256(int256(delta));
    }

    function mapKey(uint256 id) public {
        nested[msg.sender][id] = 7;
    }

    function stringKey(string memory name) public {
        votes[name] += 1;
    }

    function calldataKey(string calldata name) external {
        votes[name] = 3;
    }

    function storedKey(uint256 index) public {
        votes[names[index]] = 1;
    }

    function literalKey() public {
        votes["alice"] = 1;
    }

    function storeString(string memory text) public {
        require(bytes(text).length > 0);
        title = text;
    }

    function storeLiteral() public {
        title = "a literal that is longer than one word of memory";
    }

    function copyString(uint256 id) public {
        title = lots[id].title;
    }

    function compareStrings(string memory name) public {
        for (uint256 i = 0; i < names.length; i++)
            if (keccak256(abi.encodePacked(names[i])) == keccak256(bytes(name))) total = i;
    }

    function packed(string memory secret, uint8 choice) public {
        seen[keccak256(abi.encodePacked(msg.sender, secret, choice))] = true;
    }

    function encoded(uint256 nonce) public {
        seen[keccak256(abi.encode(msg.sender, nonce, block.number))] = true;
    }

    function encodedString(string memory secret) public {
        seen[keccak256(abi.encode(secret))] = true;
    }

    function createLot(uint256 id, uint96 price, string memory text) public {
        lots[id] = Lot(msg.sender, price, text, true);
    }

    function copyLot(uint256 id) public {
        Lot memory lot = lots[id];
        require(lot.open);
        lot.seller = msg.sender;
        if (lot.price > 5) lot.price = 5;
        lots[id + 1] = lot;
    }

    function sumArray(uint256[] memory values) public {
        for (uint256 i = 0; i < values.length; i++) total += values[i];
    }

    function storeArray(uint256[] memory values) public {
        numbers = values;
    }

    function pushNames(string[] memory list) public {
        for (uint256 i = 0; i < list.length; i++) names.push(list[i]);
    }

    function pushPairs(Pair[] memory list) public {
        for (uint256 i = 0; i < list.length; i++) pairs.push(list[i]);
    }

    function fixedArray(uint256[3] memory values, uint256 index) public {
        total = values[index] + values[2];
    }

    function order(Order memory given) public {
        title = given.note;
        total = given.id + given.sizes[1];
    }

    function copyArray(uint256 index) public {
        uint256[] memory copy = numbers;
        total = copy[index] + copy.length;
    }

    function copyPairs(uint256 index) public {
        Pair[] memory copy = pairs;
        total = copy[index].amount;
    }

    function pay(address to, uint256 amount) public {
        require(token.transfer(to, amount));
        token.safeTransferFrom(address(this), to, token.balanceOf(to));
        (, uint112 second, ) = token.reserves();
        total = second;
    }

    function safePay(address to, uint256 amount) public {
        (bool ok, bytes memory answer) = address(token).call(abi.encodeWithSelector(token.transfer.selector, to, amount));
        require(ok && (answer.length == 0 || abi.decode(answer, (bool))));
        nested[to][amount] = 1;
    }

    function bySignature(address to) public {
        (bool ok, ) = address(token).call(abi.encodeWithSignature("mint(address)", to));
        require(ok);
    }

    function plainCall(address to) public {
        (bool ok, ) = to.call("");
        require(ok);
    }

    function announce(uint256 amount, string memory name) public {
        emit Moved(msg.sender, amount, amount > total);
        emit Named(name, amount);
    }

    function spawn() public {
        token = Token(address(new Child()));
    }

    function pair(uint256 index) public view returns (Pair memory) {
        return pairs[index];
    }
}
