pragma solidity ^0.8.4;

// Counters and per-account flags, but no ballot.
contract Chores {
    struct Task {
        string text;
        bool done;
    }

    mapping(address => Task[]) public tasks;
    mapping(address => uint256) public completed;

    function add(string calldata text) external {
        tasks[msg.sender].push(Task(text, false));
    }

    function complete(uint256 index) external {
        require(!tasks[msg.sender][index].done);
        tasks[msg.sender][index].done = true;
        completed[msg.sender] += 1;
    }
}
