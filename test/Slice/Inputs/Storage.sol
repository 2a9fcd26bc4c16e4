pragma solidity >=0.4.26;

// Each function uses storage in one way, in syntax that every solc accepts.

contract Packed {
    struct Account {
        address owner;
        uint64 since;
        bool frozen;
        uint128 low;
        int128 high;
    }

    address admin;
    uint8 phase;
    bool paused;
    int16 offset;
    bytes4 tag;
    uint256 total;
    mapping(address => Account) accounts;

    function setAdmin(address who) public { admin = who; }
    function advance() public { require(!paused); phase += 1; }
    function toggle() public { paused = !paused; }
    function shift(int16 by) public { if (offset < 0) total += 1; offset = by; }
    function setTag(bytes4 next) public { require(tag != next); tag = next; }
    function setAll(uint8 p) public { admin = msg.sender; phase = p; paused = false; }

    function open(uint128 low, int128 high) public {
        accounts[msg.sender] = Account(msg.sender, uint64(block.timestamp), false, low, high);
    }
    function freeze(address who) public {
        Account storage account = accounts[who];
        require(account.owner == who && account.high >= 0);
        account.frozen = true;
        total = account.low + uint256(account.since);
    }
    function touch(uint64 since, int128 high) public {
        accounts[msg.sender].since = since;
        accounts[admin].high = high;
    }
    function copy(address from) public { accounts[msg.sender] = accounts[from]; }
    function viaMemory(address from) public {
        Account memory account = accounts[from];
        if (account.frozen) admin = account.owner;
    }
    function close() public { delete accounts[msg.sender]; }
}

contract Arrays {
    struct Entry {
        address who;
        uint256 amount;
        uint256[] marks;
    }

    uint256[] numbers;
    address[] members;
    uint8[] small;
    Entry[] entries;
    uint256[3] triple;
    uint32[10] counts;
    mapping(uint256 => address[]) rounds;
    uint256[][] rows;
    uint256 result;

    function add(uint256 n) public { numbers.push(n); }
    function set(uint256 i, uint256 n) public { numbers[i] = n; }
    function last() public { result = numbers[numbers.length - 1]; }
    function reset() public { delete numbers; }
    function assign(uint256[] memory list) public { numbers = list; }
    function join() public { members.push(msg.sender); }
    function restart() public { members = new address[](0); }
    function addSmall(uint8 n) public { small.push(n); }
    function bumpSmall(uint256 i) public { small[i] = small[i] / 2 + 1; }
    function oneSmall(uint256 i) public { small[i] = 1; }
    function resetSmall() public { delete small; }
    function enter(uint256 amount) public { entries.push(Entry(msg.sender, amount, new uint256[](0))); }
    function mark(uint256 i, uint256 n) public { entries[i].marks.push(n); }
    function raise(uint256 i) public { require(entries[i].who == msg.sender); entries[i].amount = i; }
    function drop(uint256 i) public { delete entries[i]; }
    function dropAll() public { delete entries; }
    function setTriple(uint256 i, uint256 n) public { triple[i] = n; }
    function sumTriple() public { result = triple[0] ^ triple[2]; }
    function resetTriple() public { delete triple; }
    function count(uint256 i) public { counts[i] += 1; }
    function play(uint256 round) public { rounds[round].push(msg.sender); }
    function endRound(uint256 round) public { delete rounds[round]; }
    function addRow() public { rows.push(numbers); }
    function setCell(uint256 i, uint256 j) public { rows[i][j] = 7; }
}

// Arrays are copied by whole slots, so the spare bits look like a field.
contract Copies {
    address[] members;
    mapping(uint256 => address[]) rounds;
    bool[] flags;

    function join() public { members.push(msg.sender); }
    function archive(uint256 round) public { rounds[round] = members; }
    function resetFlags(uint8 n) public { flags = new bool[](n % 4); }
    function raise(uint256 i) public { flags[i] = true; }
}

contract Maps {
    struct Ballot {
        uint256 end;
        mapping(address => bool) voted;
        mapping(uint256 => uint256) tally;
    }

    mapping(address => mapping(address => uint256)) allowed;
    mapping(uint256 => Ballot) ballots;
    mapping(uint256 => uint256) left;
    mapping(uint256 => uint256) right;
    mapping(bytes32 => bool) used;
    Ballot current;

    function allow(address who, uint256 n) public { allowed[msg.sender][who] = n; }
    function vote(uint256 id, uint256 choice) public {
        Ballot storage ballot = ballots[id];
        require(!ballot.voted[msg.sender]);
        ballot.voted[msg.sender] = true;
        ballot.tally[choice] += 1;
        ballot.end = block.timestamp;
    }
    function constantKeys() public { left[1] = right[2]; ballots[0].tally[1] = 5; }
    function either(bool side, uint256 k) public {
        Ballot storage chosen = side ? current : ballots[k];
        chosen.tally[k] = k;
        chosen.voted[msg.sender] = side;
        chosen.end = right[k];
    }
    function swap(uint256 a, uint256 b) public { (left[a], left[b]) = (left[b], left[a]); }
    function commit(uint256 secret) public { used[keccak256(abi.encodePacked(secret, msg.sender))] = true; }
}

contract Strings {
    struct Item {
        string name;
        uint256 price;
    }

    string title;
    Item[] items;
    mapping(string => uint256) votes;
    mapping(address => string) names;
    uint256 result;

    function setTitle(string memory text) public { title = text; }
    function setShort() public { title = "short"; }
    function clear() public { delete title; }
    function list(string memory name, uint256 price) public { items.push(Item(name, price)); }
    function unlist(uint256 i) public { delete items[i]; }
    function unlistAll() public { delete items; }
    function vote(string memory name) public { votes[name] += 1; }
    function voteTitle() public { votes[title] += 1; }
    function adopt() public { names[msg.sender] = title; }
    function register(string memory name) public {
        require(bytes(name).length > 0 && bytes(names[msg.sender]).length < 32);
        names[msg.sender] = name;
    }
    function find(string memory name) public {
        for (uint256 i = 0; i < items.length; i++)
            if (keccak256(bytes(items[i].name)) == keccak256(abi.encodePacked(name))) result = i;
    }
}

contract Loops {
    uint256[] numbers;
    mapping(address => uint256) shares;
    uint256 result;

    function pushMany(uint8 n) public { for (uint256 i = 0; i < n % 4; i++) numbers.push(i); }
    function sum() public {
        uint256 total = 0;
        for (uint256 i = 0; i < numbers.length; i++) total += numbers[i];
        result = total;
    }
    function greatest() public {
        uint256 best = 0;
        for (uint256 i = 1; i < numbers.length; i++) if (numbers[i] > numbers[best]) best = i;
        result = best;
    }
    function indexOf(uint256 n) internal view returns (uint256) {
        for (uint256 i = 0; i < numbers.length; i++) if (numbers[i] == n) return i;
        revert();
    }
    function replace(uint256 n) public { numbers[indexOf(n)] = 3; }
    function skipAndStop(uint256 n) public {
        for (uint256 i = 0; i < numbers.length; i++) {
            if (numbers[i] == 0) continue;
            if (numbers[i] == n) break;
            result = i;
        }
    }
    function pairs() public {
        for (uint256 i = 0; i < numbers.length && i < 5; i++)
            for (uint256 j = 0; j < i; j++)
                if (numbers[i] == numbers[j]) { result = j; return; }
        result = 99;
    }
    function share(address[] memory to, uint256 n) public {
        for (uint256 i = 0; i < to.length; i++) shares[to[i]] = n;
    }
}
