pragma solidity >=0.7.0 <0.9.0;

contract Giro {
    mapping(address => uint256) public balances;

    function deposit() external payable {
        balances[msg.sender] += msg.value;
    }

    function move(address to, uint256 amount) external {
        uint256 mine = balances[msg.sender];
        require(mine >= amount);
        balances[msg.sender] = mine - amount;
        uint256 theirs = balances[to];
        balances[to] = theirs + amount;
    }

    function withdraw() external {
        uint256 amount = balances[msg.sender];
        balances[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}
