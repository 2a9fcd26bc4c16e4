pragma solidity ^0.8.20;

/// A ballot whose chair enrols the voters and opens the poll.
contract Ballot {
    event Proposed(uint256 indexed id, string title);

    address public chair = msg.sender;
    uint256 public quorum;
    uint256 public deadline;
    uint256[] public votes;
    mapping(address => bool) public enrolled;
    mapping(address => bool) public voted;
    bool public counted;

    constructor(uint256 leastVotes) {
        require(leastVotes > 0);
        quorum = leastVotes;
    }

    function enrol(address voter) external {
        require(msg.sender == chair);
        enrolled[voter] = true;
    }

    function propose(string calldata title) external {
        require(deadline == 0 && bytes(title).length >= 5);
        emit Proposed(votes.length, title);
        votes.push();
    }

    function open(uint256 closes) external {
        require(msg.sender == chair && deadline == 0 && votes.length > 0 && closes > block.timestamp);
        deadline = closes;
    }

    function vote(uint256 id) external {
        require(block.timestamp < deadline && enrolled[msg.sender] && !voted[msg.sender]);
        voted[msg.sender] = true;
        votes[id] += 1;
    }

    function count() external {
        require(deadline != 0 && block.timestamp >= deadline && !counted);
        counted = true;
    }
}
