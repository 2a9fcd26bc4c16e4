pragma solidity >=0.7.0 <0.9.0;

contract LunchPoll {
    address public host;
    bool public ended;
    bytes32[] public dishes;
    mapping(bytes32 => uint256) public votesFor;
    mapping(address => bool) public hasVoted;

    event Ended();

    constructor(bytes32[] memory menu) {
        host = msg.sender;
        dishes = menu;
    }

    function isOnMenu(bytes32 dish) public view returns (bool) {
        for (uint256 i = 0; i < dishes.length; i++) {
            if (dishes[i] == dish) return true;
        }
        return false;
    }

    function vote(bytes32 dish) external {
        require(!ended && !hasVoted[msg.sender] && isOnMenu(dish));
        hasVoted[msg.sender] = true;
        votesFor[dish] += 1;
    }

    function endPoll() external {
        ended = true;
        emit Ended();
    }
}
